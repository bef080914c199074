//! Bounds-checked reading of accessors: dense, interleaved, sparse and quantised.

use super::document::Document;
use super::error::{Result, invalid, lookup};
use super::limits::filled;
use super::schema::Accessor;

#[derive(Clone, Copy)]
pub(super) enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    pub fn new(code: u32) -> Result<Self> {
        match code {
            5120 => Ok(Self::I8),
            5121 => Ok(Self::U8),
            5122 => Ok(Self::I16),
            5123 => Ok(Self::U16),
            5125 => Ok(Self::U32),
            5126 => Ok(Self::F32),
            _ => Err(invalid(format!("{code} is not a component type"))),
        }
    }

    fn for_indices(code: u32) -> Result<Self> {
        match Self::new(code)? {
            component @ (Self::U8 | Self::U16 | Self::U32) => Ok(component),
            _ => Err(invalid(format!("indices must be unsigned integers, not of component type {code}"))),
        }
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// An `f64` holds every value of every component type exactly.
    fn read(self, bytes: &[u8]) -> f64 {
        match self {
            Self::I8 => f64::from(bytes[0] as i8),
            Self::U8 => f64::from(bytes[0]),
            Self::I16 => f64::from(i16::from_le_bytes([bytes[0], bytes[1]])),
            Self::U16 => f64::from(u16::from_le_bytes([bytes[0], bytes[1]])),
            Self::U32 => f64::from(u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])),
            Self::F32 => f64::from(f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])),
        }
    }

    pub fn normalize(self, value: f32) -> f32 {
        match self {
            Self::I8 => (value / 127.0).max(-1.0),
            Self::U8 => value / 255.0,
            Self::I16 => (value / 32_767.0).max(-1.0),
            Self::U16 => value / 65_535.0,
            Self::U32 => value / u32::MAX as f32,
            Self::F32 => value,
        }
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
        std::array::from_fn(|i| self.component.read(&self.bytes[element * self.stride + i * self.component.size()..]))
    }
}

impl Document<'_> {
    pub fn accessor(&self, index: usize) -> Result<&Accessor> {
        lookup(&self.root.accessors, index, "accessor")
    }

    /// Refuses a count that the file has too few bytes for, before any memory is set aside for it.
    pub fn check_stored(&self, index: usize) -> Result<()> {
        let accessor = self.accessor(index)?;
        let Some(view) = accessor.buffer_view else { return self.unstored.spend(accessor.count) };
        self.elements::<1>(
            index,
            view,
            accessor.byte_offset,
            accessor.count,
            Component::new(accessor.component_type)?,
        )?;
        Ok(())
    }

    /// The accessor must have `count` elements, and the caller must have checked that number against a limit.
    pub fn floats<const N: usize>(&self, index: usize, count: usize) -> Result<Vec<[f32; N]>> {
        let accessor = self.accessor(index)?;
        if accessor.count != count {
            return Err(invalid(format!("accessor {index} has {} elements where {count} are needed", accessor.count)));
        }
        let component = Component::new(accessor.component_type)?;
        self.values(index, component, |value: [f64; N]| {
            value.map(|v| if accessor.normalized { component.normalize(v as f32) } else { v as f32 })
        })
    }

    /// The caller must have checked the accessor's count against a limit.
    pub fn indices(&self, index: usize) -> Result<Vec<u32>> {
        let component = Component::for_indices(self.accessor(index)?.component_type)?;
        self.values(index, component, |[value]: [f64; 1]| value as u32)
    }

    fn values<T: Clone, const N: usize>(
        &self,
        index: usize,
        component: Component,
        convert: impl Fn([f64; N]) -> T,
    ) -> Result<Vec<T>> {
        let accessor = self.accessor(index)?;
        let count = accessor.count;
        let kind = const {
            match N {
                1 => "SCALAR",
                2 => "VEC2",
                3 => "VEC3",
                4 => "VEC4",
                16 => "MAT4",
                _ => panic!("no accessor type has this many components"),
            }
        };
        if accessor.kind != kind {
            return Err(invalid(format!("accessor {index} is a {} where a {kind} is needed", accessor.kind)));
        }
        let dense = accessor
            .buffer_view
            .map(|view| self.elements::<N>(index, view, accessor.byte_offset, count, component))
            .transpose()?;
        let mut values = filled(convert([0.0; N]), count)?;
        if let Some(dense) = dense {
            for (element, value) in values.iter_mut().enumerate() {
                *value = convert(dense.get(element));
            }
        }
        if let Some(sparse) = &accessor.sparse {
            let (at, new) = (&sparse.indices, &sparse.values);
            let index_type = Component::for_indices(at.component_type)?;
            let at = self.elements::<1>(index, at.buffer_view, at.byte_offset, sparse.count, index_type)?;
            let new = self.elements::<N>(index, new.buffer_view, new.byte_offset, sparse.count, component)?;
            for element in 0..sparse.count {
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
        view: usize,
        offset: usize,
        count: usize,
        component: Component,
    ) -> Result<Elements<'_, N>> {
        let size = N * component.size();
        let stride = lookup(&self.root.buffer_views, view, "buffer view")?.byte_stride.unwrap_or(size);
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
