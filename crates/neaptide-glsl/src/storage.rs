//! Lowers storage to textures.
//!
//! All buffers that the CPU fills share one texture, the heap, because a draw has only 16. One that a kernel fills is
//! a field: a texture of its own, with an element in each texel, or 16 bytes of a struct.

use naga::{AddressSpace, GlobalVariable, Handle, ImageClass, Module, ScalarKind, StorageAccess, Type, TypeInner};

use crate::glsl::place;
use crate::text::{bracketed, pattern, replaced};

/// In texels.
pub const HEAP_WIDTH: u32 = 2048;
pub const FIELD_WIDTH: u32 = 256;
/// Those that one kernel only reads, and another has written.
const READ_FIELDS: [&str; 2] = ["source", "tile_ranges"];

/// What a fragment gives to this target.
pub fn texel_type(module: &Module, target: &GlobalVariable) -> &'static str {
    match module.types[target.ty].inner {
        TypeInner::Image { class: ImageClass::Storage { format, .. }, .. }
            if naga::Scalar::from(format).kind == ScalarKind::Float =>
        {
            "vec4f"
        }
        _ => "vec4u",
    }
}

/// Only writes to `target` have an effect: that to `own_element`, if it is a buffer, is left in `stored`.
pub fn lowered(wgsl: &str, module: &Module, target: Option<&GlobalVariable>) -> String {
    let mut wgsl = wgsl.to_owned();
    let mut added = format!(
        "@group(9) @binding(9) var buffer_heap: texture_2d<u32>;
        var<private> own_element: u32;
        var<private> is_stored: bool;
        var<private> stored: {};
        var<private> given_size: vec3u;
        fn heap_texel(index: u32) -> vec4u {{
            return textureLoad(buffer_heap, vec2(index % {HEAP_WIDTH}u, index / {HEAP_WIDTH}u), 0);
        }}\n",
        target.map_or("vec4u", |it| texel_type(module, it)),
    );
    for (_, variable) in module.global_variables.iter() {
        let (name, is_target) = (variable.name.as_deref().unwrap_or_default(), target == Some(variable));
        let declaration = format!(r"(@group[ -~]*\n)var(?:<[\w, ]*>)? {name}:[ -~]*");
        match (variable.space, &module.types[variable.ty].inner) {
            (_, TypeInner::Image { class: ImageClass::Storage { .. }, arrayed, .. }) => {
                wgsl = replaced(&wgsl, &declaration, "");
                wgsl = wgsl.replace(&format!("textureStore({name}, "), &format!("store_{name}("));
                wgsl = wgsl.replace(&format!("textureDimensions({name})"), "given_size.xy");
                wgsl = wgsl.replace(&format!("textureNumLayers({name})"), "given_size.z");
                let (layer, ty) = (if *arrayed { "layer: u32," } else { "" }, texel_type(module, variable));
                let body = if is_target { "stored = value; is_stored = true;" } else { "" };
                added += &format!("fn store_{name}(texel: vec2u, {layer} value: {ty}) {{ {body} }}\n");
            }
            (_, TypeInner::Image { .. }) if wgsl.contains(&format!("textureNumLevels({name})")) => {
                let count = format!("given_mips_{}", place(variable));
                wgsl = wgsl.replace(&format!("textureNumLevels({name})"), &count);
                added += &format!("var<private> {count}: u32;\n");
            }
            (AddressSpace::Storage { access }, TypeInner::Array { base, stride, .. })
                if !access.contains(StorageAccess::STORE) && !READ_FIELDS.contains(&name) =>
            {
                wgsl = with_calls(&replaced(&wgsl, &declaration, ""), name, name);
                let start = format!("given_start_{}", place(variable));
                added += &format!(
                    "var<private> {start}: u32;
                    fn load_{name}(index: u32) -> {} {{ let word = {start} + index * {}u; return {}; }}\n",
                    type_name(module, *base),
                    stride / 4,
                    from_heap(module, *base, 0),
                );
            }
            (AddressSpace::Storage { .. }, ty) => {
                wgsl = replaced(&wgsl, &declaration, &format!("${{1}}var {name}: texture_2d<u32>;"));
                let whole = [(String::new(), variable.ty, 0)];
                let members = match ty {
                    TypeInner::Struct { members, .. } => members
                        .iter()
                        .map(|it| (format!(".{}", it.name.as_deref().unwrap_or_default()), it.ty, it.offset))
                        .collect(),
                    _ => whole.to_vec(),
                };
                for (member, ty, offset) in members {
                    let (path, prefix) = (format!("{name}{member}"), format!("{name}{}", member.replace('.', "_")));
                    wgsl = with_calls(&wgsl.replace(&format!("{path} = "), &format!("{path}[0] = ")), &path, &prefix);
                    added += &field_calls(module, (name, &prefix), (ty, offset), is_target);
                }
            }
            _ => {}
        }
    }
    wgsl + &added
}

/// Turns `path[index]` into `load_prefix(index)`, and `path[index] = value` into `store_prefix(index, value)`.
fn with_calls(wgsl: &str, path: &str, prefix: &str) -> String {
    let (mut wgsl, start) = (wgsl.to_owned(), pattern(&format!(r"[ (\[~!-]{}\[", regex::escape(path))));
    while let Some(found) = start.find(&wgsl) {
        let (before, (index, rest)) = (&wgsl[..=found.start()], bracketed(&wgsl[found.end()..]));
        wgsl = match rest.strip_prefix(" = ").and_then(|it| it.split_once(';')) {
            Some((value, rest)) => format!("{before}store_{prefix}({index}, {value});{rest}"),
            None => format!("{before}load_{prefix}({index}){rest}"),
        };
    }
    wgsl
}

fn type_name(module: &Module, ty: Handle<Type>) -> String {
    naga::common::wgsl::TypeContext::type_to_string(&module.to_ctx(), ty)
}

fn component_count(module: &Module, ty: Handle<Type>) -> usize {
    module.types[ty].inner.size(module.to_ctx()) as usize / 4
}

/// The value that starts so many words after `word`.
fn from_heap(module: &Module, ty: Handle<Type>, after: u32) -> String {
    let (name, at) = (type_name(module, ty), format!("(word + {after}u)"));
    let parts: Vec<_> = match &module.types[ty].inner {
        TypeInner::Struct { members, .. } => {
            members.iter().map(|it| from_heap(module, it.ty, after + it.offset / 4)).collect()
        }
        TypeInner::Matrix { columns, rows: naga::VectorSize::Quad, .. } => {
            (0..*columns as u32).map(|column| format!("bitcast<vec4f>(heap_texel({at} / 4u + {column}u))")).collect()
        }
        _ => {
            let words = match component_count(module, ty) {
                1 => format!("texel[{at} % 4u]"),
                2 => format!("select(texel.xy, texel.zw, {at} % 4u != 0u)"),
                count => format!("texel.{}", &"xyzw"[..count]),
            };
            return format!("bitcast<{name}>({})", words.replace("texel", &format!("heap_texel({at} / 4u)")));
        }
    };
    format!("{name}({})", parts.join(", "))
}

/// The functions that read and write a field, or the member of it that is so many bytes in.
fn field_calls(
    module: &Module,
    (name, prefix): (&str, &str),
    (ty, offset): (Handle<Type>, u32),
    is_target: bool,
) -> String {
    let ty = if let TypeInner::Array { base, .. } = module.types[ty].inner { base } else { ty };
    let (first, count) = (offset as usize % 16 / 4, component_count(module, ty));
    let (ty, element) = (type_name(module, ty), format!("(index + {}u)", offset / 16));
    let word = |at| {
        format!(
            "stored[{}] = bitcast<u32>(value{});",
            first + at,
            if count > 1 { format!("[{at}]") } else { "".into() }
        )
    };
    let store =
        format!("if {element} == own_element {{ {} is_stored = true; }}", (0..count).map(word).collect::<String>());
    format!(
        "fn load_{prefix}(index: u32) -> {ty} {{
            return bitcast<{ty}>(textureLoad({name}, vec2({element} % {FIELD_WIDTH}u, {element} / {FIELD_WIDTH}u), 0).{});
        }}
        fn store_{prefix}(index: u32, value: {ty}) {{ {} }}\n",
        &"xyzw"[first..first + count],
        if is_target { &store } else { "" },
    )
}
