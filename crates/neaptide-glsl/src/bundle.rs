//! All the GLSL, as the `Shaders` of `js/src/webgl/shaders.ts`.

use std::collections::BTreeMap;

use naga::{Expression, Literal, Module, TypeInner};
use serde_json::{Value, json};

use crate::glsl::{Stage, place};
use crate::storage::{FIELD_WIDTH, HEAP_WIDTH};

/// The uniforms that say where a kernel writes.
const READ_BY_THE_CPU: [&str; 2] = ["Evolution", "Showing"];

#[derive(Default)]
pub struct Bundle {
    /// Each only once, with its place in the list.
    declarations: BTreeMap<String, usize>,
    stages: BTreeMap<String, Value>,
    offsets: BTreeMap<String, u32>,
    strides: BTreeMap<String, u32>,
    pub workgroups: BTreeMap<String, [u32; 3]>,
    pub targets: BTreeMap<String, String>,
    pub map: String,
    /// The value of `FEATURES` where no pipeline sets it.
    kernel_features: u32,
}

impl Bundle {
    pub fn add(&mut self, name: &str, Stage { declarations, samplers }: Stage) {
        let number = |text| {
            let next = self.declarations.len();
            *self.declarations.entry(text).or_insert(next)
        };
        let parts: Vec<_> = declarations.into_iter().map(number).collect();
        let known = self.stages.insert(name.into(), json!({ "parts": parts, "samplers": samplers }));
        assert!(known.is_none(), "two stages are called {name}");
    }

    pub fn add_layouts(&mut self, label: &str, module: &Module) {
        if let Some((_, clipped)) = module.constants.iter().find(|it| it.1.name.as_deref() == Some("CLIPPED"))
            && let Expression::Literal(Literal::U32(bit)) = module.global_expressions[clipped.init]
        {
            self.kernel_features = bit - 1;
        }
        for (_, variable) in module.global_variables.iter().filter(|it| it.1.binding.is_some()) {
            let ty = &module.types[variable.ty];
            if let TypeInner::Array { stride: stride @ ..16, .. } = ty.inner {
                self.strides.insert(format!("{label}/{}", place(variable)), stride);
            }
            let name = ty.name.as_deref().filter(|name| READ_BY_THE_CPU.contains(name));
            if let (Some(name), TypeInner::Struct { members, .. }) = (name, &ty.inner) {
                let named =
                    members.iter().map(|it| (format!("{name}.{}", it.name.as_deref().unwrap_or_default()), it.offset));
                self.offsets.extend(named);
            }
        }
    }

    pub fn typescript(&self) -> String {
        let mut declarations = Vec::from_iter(&self.declarations);
        declarations.sort_by_key(|it| it.1);
        let all = json!({
            "declarations": Vec::from_iter(declarations.into_iter().map(|it| it.0)),
            "stages": self.stages,
            "workgroups": self.workgroups,
            "targets": self.targets,
            "offsets": self.offsets,
            "strides": self.strides,
            "kernelFeatures": self.kernel_features,
            "heapWidth": HEAP_WIDTH,
            "fieldWidth": FIELD_WIDTH,
            "map": self.map,
        });
        format!(
            "// Written by neaptide-glsl.\n\nimport type {{ Shaders }} from \"./shaders.js\";\n\n\
             export const SHADERS: Shaders = {all};\n"
        )
    }
}
