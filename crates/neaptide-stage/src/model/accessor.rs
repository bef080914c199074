//! Bounds-checked reading of accessors: dense, interleaved, sparse and quantised.

use gltf_json::accessor::{Accessor, ComponentType as Component, Type};
use gltf_json::validation::USize64;
use gltf_json::{Index, buffer::View};

use super::document::Document;
use super::error::{Result, invalid, known, lookup};
use super::limits::{filled, size};

pub(super) fn component(accessor: &Accessor) -> Result<Component> {
    Ok(known(accessor.component_type, "an accessor's component type")?.0)
}

fn unsigned(component: Component) -> Result<Component> {
    match component {
        Component::U8 | Component::U16 | Component::U32 => Ok(component),
        _ => {
            Err(invalid(format!("indices must be unsigned integers, not of component type {}", component.as_gl_enum())))
        }
    }
}

/// An `f64` holds every value of every component type exactly.
fn read(component: Component, bytes: &[u8]) -> f64 {
    match component {
        Component::I8 => f64::from(bytes[0] as i8),
        Component::U8 => f64::from(bytes[0]),
        Component::I16 => f64::from(i16::from_le_bytes([bytes[0], bytes[1]])),
        Component::U16 => f64::from(u16::from_le_bytes([bytes[0], bytes[1]])),
        Component::U32 => f64::from(u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])),
        Component::F32 => f64::from(f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])),
    }
}

pub(super) fn normalize(component: Component, value: f32) -> f32 {
    match component {
        Component::I8 => (value / 127.0).max(-1.0),
        Component::U8 => value / 255.0,
        Component::I16 => (value / 32_767.0).max(-1.0),
        Component::U16 => value / 65_535.0,
        Component::U32 => value / u32::MAX as f32,
        Component::F32 => value,
    }
}

/// Elements of `N` components that are known to lie inside their buffer view.
struct Elements<'a, const N: usize> {
    bytes: &'a [u8],
    stride: usize,
    component: Component,
}

impl<const N: usize> Elements<'_, N> {
    fn get(&self, element: usize) -> [f64; N] {
        std::array::from_fn(|i| read(self.component, &self.bytes[element * self.stride + i * self.component.size()..]))
    }
}

impl Document<'_> {
    pub fn accessor(&self, index: usize) -> Result<&Accessor> {
        lookup(&self.root.accessors, index, "accessor")
    }

    /// The number of an accessor's elements.
    pub fn count(&self, index: usize) -> Result<usize> {
        Ok(size(self.accessor(index)?.count))
    }

    /// Refuses a count that the file has too few bytes for, before any memory is set aside for it.
    pub fn check_stored(&self, index: usize) -> Result<()> {
        let (accessor, count) = (self.accessor(index)?, self.count(index)?);
        let Some(view) = accessor.buffer_view else { return self.unstored.spend(count) };
        self.elements::<1>(index, view, accessor.byte_offset.unwrap_or_default(), count, component(accessor)?)?;
        Ok(())
    }

    /// The accessor must have `count` elements, and the caller must have checked that number against a limit.
    pub fn floats<const N: usize>(&self, index: usize, count: usize) -> Result<Vec<[f32; N]>> {
        let accessor = self.accessor(index)?;
        if size(accessor.count) != count {
            return Err(invalid(format!(
                "accessor {index} has {} elements where {count} are needed",
                accessor.count.0
            )));
        }
        let component = component(accessor)?;
        self.values(index, component, |value: [f64; N]| {
            value.map(|v| if accessor.normalized { normalize(component, v as f32) } else { v as f32 })
        })
    }

    /// The caller must have checked the accessor's count against a limit.
    pub fn indices(&self, index: usize) -> Result<Vec<u32>> {
        let component = unsigned(component(self.accessor(index)?)?)?;
        self.values(index, component, |[value]: [f64; 1]| value as u32)
    }

    fn values<T: Clone, const N: usize>(
        &self,
        index: usize,
        component: Component,
        convert: impl Fn([f64; N]) -> T,
    ) -> Result<Vec<T>> {
        let accessor = self.accessor(index)?;
        let count = size(accessor.count);
        let kind = known(accessor.type_, format_args!("the type of accessor {index}"))?;
        let needed = const {
            match N {
                1 => Type::Scalar,
                2 => Type::Vec2,
                3 => Type::Vec3,
                4 => Type::Vec4,
                16 => Type::Mat4,
                _ => panic!("no accessor type has this many components"),
            }
        };
        if kind != needed {
            let [kind, needed] = [kind, needed].map(|it| format!("{it:?}").to_uppercase());
            return Err(invalid(format!("accessor {index} is a {kind} where a {needed} is needed")));
        }
        let dense = accessor
            .buffer_view
            .map(|view| self.elements::<N>(index, view, accessor.byte_offset.unwrap_or_default(), count, component))
            .transpose()?;
        let mut values = filled(convert([0.0; N]), count)?;
        if let Some(dense) = dense {
            for (element, value) in values.iter_mut().enumerate() {
                *value = convert(dense.get(element));
            }
        }
        if let Some(sparse) = &accessor.sparse {
            let (at, new, changed) = (&sparse.indices, &sparse.values, size(sparse.count));
            let index_type = unsigned(known(at.component_type, "the component type of sparse indices")?.0)?;
            let at = self.elements::<1>(index, at.buffer_view, at.byte_offset, changed, index_type)?;
            let new = self.elements::<N>(index, new.buffer_view, new.byte_offset, changed, component)?;
            for element in 0..changed {
                let target = at.get(element)[0] as usize;
                let value = values.get_mut(target).ok_or_else(|| {
                    invalid(format!("sparse index {target} is out of range: accessor {index} has {count} elements"))
                })?;
                *value = convert(new.get(element));
            }
        }
        Ok(values)
    }

    fn elements<const N: usize>(
        &self,
        accessor: usize,
        view: Index<View>,
        offset: USize64,
        count: usize,
        component: Component,
    ) -> Result<Elements<'_, N>> {
        let (view, offset, size) = (view.value(), size(offset), N * component.size());
        let stride = lookup(&self.root.buffer_views, view, "buffer view")?.byte_stride.map_or(size, |it| it.0);
        if stride < size {
            return Err(invalid(format!(
                "buffer view {view} has a stride of {stride} bytes, but the elements of accessor {accessor} take {size}"
            )));
        }
        let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let bytes = self.view(view)?.get(offset..).and_then(|rest| rest.get(..length));
        let bytes =
            bytes.ok_or_else(|| invalid(format!("accessor {accessor} runs past the end of buffer view {view}")))?;
        Ok(Elements { bytes, stride, component })
    }
}
