//! Settings as JSON text, with errors that name the field at fault. The text is read and written by JavaScript's own
//! `JSON`, which costs no download.

use std::fmt::Display;

use js_sys::{Array, JSON, Object};
use neaptide_sim::SettingsError;
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, Error as _, IntoDeserializer, Visitor};
use serde::{Serialize, forward_to_deserialize_any};
use wasm_bindgen::prelude::*;

use crate::error::settings_error;

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, JsValue> {
    from_json_at("", json)
}

/// The fields that its errors name begin with the `key`.
pub fn from_json_at<T: DeserializeOwned>(key: &str, json: &str) -> Result<T, JsValue> {
    T::deserialize(Parsed(JSON::parse(json)?, key.into())).map_err(|error| settings_error(*error.at("settings").0))
}

pub fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Error(Box<SettingsError>);

impl serde::de::Error for Error {
    #[inline(never)]
    fn custom<T: Display>(cause: T) -> Self {
        Self(Box::new(SettingsError::new("", format!("is not valid: {cause}"))))
    }
}

impl Error {
    /// The innermost value names the field.
    #[inline(never)]
    fn at(mut self, path: &str) -> Self {
        if self.0.field.is_empty() {
            self.0.field = path.into();
        }
        self
    }
}

/// What `JSON.parse` gave, and its path. `serde_wasm_bindgen` would pass over a misspelt key, and `serde_json` would take
/// an array for a struct's fields in their order, which no user means.
struct Parsed(JsValue, String);

impl IntoDeserializer<'_, Error> for Parsed {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl Parsed {
    fn part(&self, value: JsValue, key: &dyn Display) -> Self {
        Self(value, if self.1.is_empty() { key.to_string() } else { format!("{}.{key}", self.1) })
    }

    #[inline(never)]
    fn members(&self) -> Result<MapDeserializer<'static, impl Iterator<Item = (Self, Self)>, Error>, Error> {
        if !self.0.is_object() || self.0.is_array() {
            return Err(self.instead_of("an object"));
        }
        let pairs = Object::entries(self.0.unchecked_ref()).into_iter().map(Array::unchecked_from_js);
        Ok(MapDeserializer::new(pairs.map(|pair: Array| {
            let key = pair.get(0).as_string().unwrap_or_default();
            (self.part(pair.get(0), &key), self.part(pair.get(1), &key))
        })))
    }

    #[inline(never)]
    fn items(&self) -> Result<SeqDeserializer<impl Iterator<Item = Self>, Error>, Error> {
        let items = self.0.dyn_ref::<Array>().ok_or_else(|| self.instead_of("an array"))?;
        Ok(SeqDeserializer::new((0..items.length()).map(|index| self.part(items.get(index), &index))))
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
        Error::custom(format_args!("found {found}, expected {wanted}")).at(&self.1)
    }
}

impl<'de> Deserializer<'de> for Parsed {
    type Error = Error;

    /// Settings have no type that needs to be told what it is given, so what is left is text.
    #[inline(never)]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_str(&self.text()?).map_err(|error: Error| error.at(&self.1))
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
        visitor
            .visit_u64(whole.ok_or_else(|| self.instead_of("a whole number from 0 to 2^53"))? as u64)
            .map_err(|error: Error| error.at(&self.1))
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
        self.items()?.deserialize_any(visitor).map_err(|error: Error| error.at(&self.1))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    #[inline(never)]
    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(self.members()?).map_err(|error: Error| error.at(&self.1))
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_enum(self.text()?.into_deserializer()).map_err(|error: Error| error.at(&self.1))
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 char str string bytes byte_buf unit unit_struct newtype_struct
        tuple_struct map identifier ignored_any
    }
}
