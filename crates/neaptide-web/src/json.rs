//! Settings as JSON text, with errors that name the field at fault. The text is read and written by JavaScript's own
//! `JSON`, which costs no download.

use js_sys::{Array, JSON, Object};
use neaptide_sim::SettingsError;
use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, Error as _, IntoDeserializer, Visitor};
use serde::{Serialize, forward_to_deserialize_any};
use serde_path_to_error::Segment;
use wasm_bindgen::prelude::*;

use crate::error::settings_error;

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, JsValue> {
    from_json_at(None, json)
}

/// The fields that its errors name begin with the `key`.
pub fn from_json_at<T: DeserializeOwned>(key: Option<&str>, json: &str) -> Result<T, JsValue> {
    serde_path_to_error::deserialize(Parsed(JSON::parse(json)?)).map_err(|cause| refusal(key, cause))
}

pub fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

fn refusal(key: Option<&str>, cause: serde_path_to_error::Error<Error>) -> JsValue {
    let step = |segment: &Segment| match segment {
        Segment::Seq { index } => index.to_string(),
        named => named.to_string(),
    };
    let path: Vec<String> = key.map(String::from).into_iter().chain(cause.path().iter().map(step)).collect();
    let field = if path.is_empty() { "settings".into() } else { path.join(".") };
    settings_error(SettingsError::new(field, format!("is not valid: {}", cause.inner())))
}

/// What `JSON.parse` gave. `serde_wasm_bindgen` would pass over a misspelt key, and `serde_json` would take an array for
/// a struct's fields in their order, which no user means.
struct Parsed(JsValue);

impl IntoDeserializer<'_> for Parsed {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl Parsed {
    fn members(&self) -> Result<MapDeserializer<'static, impl Iterator<Item = (Self, Self)> + use<>, Error>, Error> {
        if !self.0.is_object() || self.0.is_array() {
            return Err(self.instead_of("an object"));
        }
        let pairs = Object::entries(self.0.unchecked_ref()).into_iter().map(Array::unchecked_from_js);
        Ok(MapDeserializer::new(pairs.map(|pair| (Self(pair.get(0)), Self(pair.get(1))))))
    }

    fn text(&self) -> Result<String, Error> {
        self.0.as_string().ok_or_else(|| self.instead_of("text"))
    }

    fn instead_of(&self, wanted: &str) -> Error {
        let found = match () {
            () if self.0.is_array() => "an array".into(),
            () if self.0.is_object() => "an object".into(),
            () => JSON::stringify(&self.0).map_or(String::new(), String::from),
        };
        Error::custom(format_args!("found {found}, expected {wanted}"))
    }
}

impl<'de> Deserializer<'de> for Parsed {
    type Error = Error;

    /// Settings have no type that needs to be told what it is given, so what is left is text.
    #[inline(never)]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_str(&self.text()?)
    }

    #[inline(never)]
    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bool(self.0.as_bool().ok_or_else(|| self.instead_of("true or false"))?)
    }

    #[inline(never)]
    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f64(self.0.as_f64().ok_or_else(|| self.instead_of("a number"))?)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_f64(visitor)
    }

    #[inline(never)]
    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let whole = self.0.as_f64().filter(|it| *it < 9_007_199_254_740_992.0 && *it == *it as u64 as f64);
        visitor.visit_u64(whole.ok_or_else(|| self.instead_of("a whole number from 0 to 2^53"))? as u64)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_u64(visitor)
    }

    #[inline(never)]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    #[inline(never)]
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let items = self.0.dyn_ref::<Array>().ok_or_else(|| self.instead_of("an array"))?;
        SeqDeserializer::new(items.iter().map(Self)).deserialize_any(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    #[inline(never)]
    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(self.members()?)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_enum(self.text()?.into_deserializer())
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 char str string bytes byte_buf unit unit_struct newtype_struct
        tuple_struct map identifier ignored_any
    }
}
