//! Rust twins of a shader's structs and constants.

use naga::{ArraySize, Binding, Expression, Handle, Literal, Module, Scalar, ScalarKind, ShaderStage, Type, TypeInner};

/// Each item's name and its code.
pub fn items(module: &Module) -> Vec<(String, String)> {
    let mut items = Vec::new();
    for (_, variable) in module.global_variables.iter().filter(|(_, it)| it.binding.is_some()) {
        add_structs(module, variable.ty, &mut items);
    }
    let vertex_shaders = module.entry_points.iter().filter(|entry| entry.stage == ShaderStage::Vertex);
    for argument in vertex_shaders.flat_map(|entry| &entry.function.arguments) {
        add_structs(module, argument.ty, &mut items);
    }
    for (_, constant) in module.constants.iter() {
        let (ty, value) = match module.global_expressions[constant.init] {
            Expression::Literal(Literal::U32(value)) => ("u32", value.to_string()),
            Expression::Literal(Literal::F32(value)) => ("f32", format!("{value:?}")),
            _ => continue,
        };
        items.extend(constant.name.iter().map(|name| (name.clone(), format!("pub const {name}: {ty} = {value};\n"))));
    }
    items
}

/// The gaps that WGSL leaves become fields, so that the struct is plain bytes.
fn add_structs(module: &Module, ty: Handle<Type>, items: &mut Vec<(String, String)>) {
    let (members, span) = match &module.types[ty].inner {
        TypeInner::Struct { members, span } => (members, *span),
        TypeInner::Array { base, .. } => return add_structs(module, *base, items),
        _ => return,
    };
    let (mut fields, mut attributes) = (String::new(), String::new());
    let ends = members.iter().skip(1).map(|member| member.offset).chain([span]);
    for (member, end) in members.iter().zip(ends) {
        add_structs(module, member.ty, items);
        let (name, inner) = (member.name.as_deref().expect("WGSL names its members"), &module.types[member.ty].inner);
        fields += &format!("    pub {name}: {},\n", rust_type(module, member.ty));
        let gap = (end - member.offset - inner.size(module.to_ctx())) / 4;
        if gap > 0 {
            fields += &format!("    pub after_{name}: [u32; {gap}],\n");
        }
        if let Some(Binding::Location { location, .. }) = member.binding {
            attributes += &format!(
                "wgpu::VertexAttribute {{ format: wgpu::VertexFormat::{}, offset: {}, shader_location: {location} }}, ",
                vertex_format(inner),
                member.offset
            );
        }
    }
    let name = rust_type(module, ty);
    let mut item = format!(
        "#[repr(C)]\n#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]\n\
         pub struct {name} {{\n{fields}}}\nconst _: () = assert!(size_of::<{name}>() == {span});\n"
    );
    if !attributes.is_empty() {
        item += &format!(
            "impl {name} {{\n    pub const INSTANCES: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {{ \
             array_stride: {span}, step_mode: wgpu::VertexStepMode::Instance, attributes: &[{attributes}] }};\n}}\n"
        );
    }
    items.push((name, item));
}

/// A 32-bit scalar's name in Rust, glam's prefix for vectors of it, and its name in a vertex format.
fn spelling(scalar: Scalar) -> [&'static str; 3] {
    match scalar.kind {
        ScalarKind::Sint => ["i32", "I", "Sint32"],
        ScalarKind::Uint => ["u32", "U", "Uint32"],
        _ => ["f32", "", "Float32"],
    }
}

fn rust_type(module: &Module, ty: Handle<Type>) -> String {
    match module.types[ty].inner {
        TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => spelling(scalar)[0].into(),
        TypeInner::Vector { size, scalar } => format!("glam::{}Vec{}", spelling(scalar)[1], size as u8),
        TypeInner::Matrix { columns: naga::VectorSize::Quad, rows: naga::VectorSize::Quad, .. } => "glam::Mat4".into(),
        TypeInner::Matrix { columns, rows: naga::VectorSize::Quad, .. } => format!("[glam::Vec4; {}]", columns as u8),
        TypeInner::Array { base, size: ArraySize::Constant(count), .. } => {
            format!("[{}; {count}]", rust_type(module, base))
        }
        TypeInner::Struct { .. } => module.types[ty].name.clone().expect("WGSL names its structs"),
        ref other => panic!("{other:?} has no twin in Rust"),
    }
}

fn vertex_format(inner: &TypeInner) -> String {
    match *inner {
        TypeInner::Scalar(scalar) => spelling(scalar)[2].into(),
        TypeInner::Vector { size, scalar } => format!("{}x{}", spelling(scalar)[2], size as u8),
        _ => panic!("{inner:?} is no vertex attribute"),
    }
}
