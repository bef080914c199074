//! Settings as text, through the browser's own JSON. A parser in Rust, with its tables for floats and a second
//! copy of every visitor to track the path, would be a third of the query module.

use js_sys::{Array, JSON, Object};
use neaptide_sim::SettingsError;
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};
use wasm_bindgen::prelude::*;

use crate::error::settings_error;

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, JsValue> {
    T::deserialize(Node(JSON::parse(json)?)).map_err(|Error { path, message }| {
        let field = if path.is_empty() { "settings".into() } else { path.join(".") };
        settings_error(SettingsError::new(field, format!("is not valid: {message}")))
    })
}

pub fn to_json(value: &impl serde::Serialize) -> Result<String, JsValue> {
    Ok(JSON::stringify(&value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)?.into())
}

#[derive(Debug)]
struct Error {
    path: Vec<String>,
    message: String,
}

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self { path: Vec::new(), message: message.to_string() }
    }

    /// Serde's own message can show a float, which would link in their formatting. No float gets this far.
    fn invalid_type(_: de::Unexpected, expected: &dyn de::Expected) -> Self {
        Self::custom(format_args!("expected {expected}"))
    }

    fn invalid_value(found: de::Unexpected, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }
}

struct Node(JsValue);

/// The members of an object or an array. Its methods stay out of line, or every field would get a copy of them.
struct Members {
    entries: Array,
    next: u32,
    key: String,
    value: JsValue,
}

impl Members {
    #[inline(never)]
    fn new(of: &JsValue) -> Self {
        Self { entries: Object::entries(of.unchecked_ref()), next: 0, key: String::new(), value: JsValue::NULL }
    }

    #[inline(never)]
    fn advance(&mut self) -> bool {
        let Ok(entry) = self.entries.get(self.next).dyn_into::<Array>() else { return false };
        (self.next, self.key, self.value) = (self.next + 1, entry.get(0).as_string().unwrap_or_default(), entry.get(1));
        true
    }

    #[inline(never)]
    fn locate(&self, mut error: Error) -> Error {
        error.path.insert(0, self.key.clone());
        error
    }
}

impl<'de> de::MapAccess<'de> for Members {
    type Error = Error;

    #[inline(never)]
    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Error> {
        self.advance()
            .then(|| seed.deserialize(self.key.as_str().into_deserializer()).map_err(|it| self.locate(it)))
            .transpose()
    }

    #[inline(never)]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        seed.deserialize(Node(self.value.clone())).map_err(|error| self.locate(error))
    }
}

impl<'de> de::SeqAccess<'de> for Members {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Error> {
        self.advance().then(|| de::MapAccess::next_value_seed(self, seed)).transpose()
    }
}

impl Node {
    #[inline(never)]
    fn expected(&self, what: &str) -> Error {
        let found = JSON::stringify(&self.0).ok().and_then(|text| text.as_string()).unwrap_or_default();
        Error {
            path: Vec::new(),
            message: format!("expected {what}, found {}", String::from_iter(found.chars().take(60))),
        }
    }

    #[inline(never)]
    fn text(&self) -> Result<String, Error> {
        self.0.as_string().ok_or_else(|| self.expected("a string"))
    }
}

impl<'de> de::Deserializer<'de> for Node {
    type Error = Error;

    /// Every other type in the settings is a whole number. Past 2^53 JavaScript has already rounded it.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let whole = self.0.as_f64().filter(|number| *number < (1u64 << 53) as f64 && *number as u64 as f64 == *number);
        visitor.visit_u64(whole.ok_or_else(|| self.expected("a whole number from 0 to 2^53"))? as u64)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f64(self.0.as_f64().ok_or_else(|| self.expected("a number"))?)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bool(self.0.as_bool().ok_or_else(|| self.expected("true or false"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_string(self.text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if Array::is_array(&self.0) { visitor.visit_seq(Members::new(&self.0)) } else { Err(self.expected("an array")) }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        if self.0.dyn_ref::<Array>().is_some_and(|array| array.length() as usize == length) {
            self.deserialize_seq(visitor)
        } else {
            Err(self.expected(&format!("an array of {length}")))
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        if self.0.is_object() && !Array::is_array(&self.0) {
            visitor.visit_map(Members::new(&self.0))
        } else {
            Err(self.expected("an object"))
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_enum(self.text()?.as_str().into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 char str bytes byte_buf unit unit_struct newtype_struct tuple_struct map
        identifier ignored_any
    }
}
