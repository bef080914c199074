//! Bind groups: a struct of each one's resources, and its layout, with the stages that use each binding.

use std::collections::BTreeMap;

use heck::{ToShoutySnakeCase, ToUpperCamelCase};
use naga::{AddressSpace, GlobalVariable, Handle, ImageClass, ImageDimension, ScalarKind, ShaderStage, TypeInner};

use crate::Root;

/// One binding, over all the roots that use it.
#[derive(Clone)]
struct Slot {
    name: String,
    space: AddressSpace,
    ty: TypeInner,
    /// The bits of `wgpu::ShaderStages`.
    stages: u32,
    is_filtered: bool,
}

type Slots = BTreeMap<u32, Slot>;

/// `written` gives the text that a declaration is kept as.
pub fn source(roots: &[Root], written: &dyn Fn(&str) -> String) -> String {
    // By the file, and then by the name of the layout: a file with conditions has one for each set of features.
    let mut files: BTreeMap<&str, BTreeMap<String, Slots>> = BTreeMap::new();
    let (mut source, mut shared) = (String::new(), Vec::<String>::new());
    for root in roots {
        let mut groups: Vec<String> = Vec::new();
        for (handle, variable) in root.module.global_variables.iter() {
            let (Some(place), Some(name)) = (&variable.binding, &variable.name) else { continue };
            let declares = |line: &str| line.contains("@group(") && line.contains(&format!(" {name}:"));
            let (file, text) = root.files.iter().find(|(_, text)| text.lines().any(declares)).expect(name);
            let features = root.features.iter().copied().filter(|_| text.contains("@if("));
            let words: Vec<_> = [file.as_str()].into_iter().chain(features).chain(["layout"]).collect();
            let layout = words.join("_").to_shouty_snake_case();

            groups.resize(groups.len().max(place.group as usize + 1), "None".into());
            groups[place.group as usize] = format!("Some(&{layout})");
            let slot = files.entry(file).or_default().entry(layout).or_default().entry(place.binding);
            slot.or_insert_with(|| Slot::new(root, variable)).note_uses(root, handle);
        }
        let declarations: Vec<_> =
            root.wgsl.split("\n\n").map(|it| written(it.trim())).filter(|it| !it.is_empty()).collect();
        crate::validated(&root.name, &declarations.join("\n"));
        let new: Vec<_> = declarations.iter().filter(|it| !shared.contains(it)).cloned().collect();
        shared.extend(new);
        let bits =
            |eight: &[String]| eight.iter().rfold(0_u8, |bits, it| bits << 1 | u8::from(declarations.contains(it)));
        let declarations: Vec<u8> = shared.chunks(8).map(bits).collect();
        source += &format!(
            "pub static {}: Shader = Shader {{ label: {name:?}, is_varied: {}, groups: &[{}], \
             declarations: &{declarations:?} }};\n",
            root.name.to_shouty_snake_case(),
            !root.module.overrides.is_empty(),
            groups.join(", "),
            name = root.name,
        );
    }
    source += &format!("pub static DECLARATIONS: &str = {:?};\n", shared.join("\n\n"));
    source + &files.iter().map(|(file, layouts)| group(file, layouts)).collect::<String>()
}

fn group(file: &str, layouts: &BTreeMap<String, Slots>) -> String {
    let (mut source, mut fields, mut resources) = (String::new(), String::new(), String::new());
    for (name, slots) in layouts {
        let entries: String = slots.iter().map(|(binding, slot)| slot.entry(*binding)).collect();
        source +=
            &format!("pub static {name}: GroupLayout = GroupLayout {{ label: {name:?}, entries: &[{entries}] }};\n");
    }
    for (binding, Slot { name, ty, .. }) in layouts.values().flatten().collect::<BTreeMap<_, _>>() {
        let (ty, resource) = match ty {
            TypeInner::Image { .. } => ("TextureView", format!("wgpu::BindingResource::TextureView(&self.{name})")),
            TypeInner::Sampler { .. } => ("Sampler", format!("wgpu::BindingResource::Sampler(&self.{name})")),
            _ => ("Buffer", format!("self.{name}.as_entire_binding()")),
        };
        fields += &format!("    pub {name}: wgpu::{ty},\n");
        resources += &format!("({binding}, {resource}), ");
    }
    let (name, layout) = (file.to_upper_camel_case(), file.to_shouty_snake_case());
    source
        + &format!(
            "#[derive(Clone, PartialEq)]\npub struct {name}Group {{\n{fields}}}\nimpl Group for {name}Group {{\n    \
             const LAYOUT: &'static GroupLayout = &{layout}_LAYOUT;\n    \
             fn resources(&self) -> Vec<(u32, wgpu::BindingResource<'_>)> {{ vec![{resources}] }}\n}}\n"
        )
}

impl Slot {
    fn new(root: &Root, variable: &GlobalVariable) -> Self {
        let (name, ty) = (variable.name.clone().unwrap_or_default(), root.module.types[variable.ty].inner.clone());
        Self { name, space: variable.space, ty, stages: 0, is_filtered: false }
    }

    fn note_uses(&mut self, root: &Root, variable: Handle<GlobalVariable>) {
        for (index, entry) in root.module.entry_points.iter().enumerate() {
            let info = root.info.get_entry_point(index);
            self.is_filtered |= info.sampling_set.iter().any(|key| key.image == variable);
            self.stages |= match entry.stage {
                _ if info[variable].is_empty() => 0,
                ShaderStage::Vertex => 1,
                ShaderStage::Fragment => 2,
                _ => 4,
            };
        }
    }

    fn entry(&self, binding: u32) -> String {
        format!(
            "\n    wgpu::BindGroupLayoutEntry {{ binding: {binding}, visibility: wgpu::ShaderStages::from_bits_retain({}), \
             ty: wgpu::BindingType::{}, count: None }},",
            self.stages,
            self.binding_type()
        )
    }

    fn binding_type(&self) -> String {
        let buffer = |ty: &str| {
            format!("Buffer {{ ty: wgpu::BufferBindingType::{ty}, has_dynamic_offset: false, min_binding_size: None }}")
        };
        match (&self.ty, self.space) {
            (TypeInner::Image { dim, arrayed, class }, _) => {
                let dimension = if *dim == ImageDimension::Cube { "Cube" } else { "D2" };
                let array = if *arrayed { "Array" } else { "" };
                self.texture_type(*class, &format!("view_dimension: wgpu::TextureViewDimension::{dimension}{array}"))
            }
            (TypeInner::Sampler { comparison: true }, _) => "Sampler(wgpu::SamplerBindingType::Comparison)".into(),
            (TypeInner::Sampler { comparison: false }, _) => "Sampler(wgpu::SamplerBindingType::Filtering)".into(),
            (_, AddressSpace::Storage { access }) => {
                buffer(&format!("Storage {{ read_only: {} }}", !access.contains(naga::StorageAccess::STORE)))
            }
            _ => buffer("Uniform"),
        }
    }

    fn texture_type(&self, class: ImageClass, dimension: &str) -> String {
        let (sample_type, multi) = match class {
            ImageClass::Sampled { kind: ScalarKind::Float, multi } => {
                (format!("Float {{ filterable: {} }}", self.is_filtered), multi)
            }
            ImageClass::Sampled { kind, multi } => (format!("{kind:?}"), multi),
            ImageClass::Depth { multi } => ("Depth".into(), multi),
            ImageClass::Storage { format, access: naga::StorageAccess::STORE } => {
                let access = "access: wgpu::StorageTextureAccess::WriteOnly";
                return format!("StorageTexture {{ {access}, format: wgpu::TextureFormat::{format:?}, {dimension} }}");
            }
            _ => panic!("`{}` is a kind of texture that not every device has", self.name),
        };
        format!("Texture {{ sample_type: wgpu::TextureSampleType::{sample_type}, {dimension}, multisampled: {multi} }}")
    }
}
