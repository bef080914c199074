//! naga's GLSL, with names that are the same in every shader, so that all can share their declarations.
//!
//! A texture is `t` and a uniform block `b`, followed by its group and binding, as in `t0_3`. A private variable whose name
//! begins with `given_` becomes a plain uniform.

use std::collections::BTreeMap;

use naga::back::glsl::{Options, PipelineOptions, ReflectionInfo, Version, Writer, WriterFlags};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{GlobalVariable, Module};

use crate::text::{pattern, replaced};

/// The host's pictures. WebGL2 draws their rows from the bottom up.
const UPSIDE_DOWN: [&str; 6] = ["host_color", "host_depth", "emitted", "emitted_depth", "mirror_color", "mirror_depth"];

/// One vertex or fragment shader.
pub struct Stage {
    pub declarations: Vec<String>,
    /// The place of each filtered texture's sampler, by that of the texture.
    pub samplers: BTreeMap<String, String>,
}

/// Its group and binding.
pub fn place(variable: &GlobalVariable) -> String {
    variable.binding.as_ref().map(|it| format!("{}_{}", it.group, it.binding)).unwrap_or_default()
}

pub fn stage(module: &Module, entry_point: &str) -> Stage {
    let mut module = module.clone();
    module.entry_points.retain(|entry| entry.name == entry_point);
    naga::compact::compact(&mut module, naga::compact::KeepUnused::No);
    let (mut glsl, reflected) = written(&mut module, WriterFlags::empty());
    for (from, to) in [
        (r"uniform \w+ \{ ([ -~]*?)_group_(\d)_binding_(\d+)_[vf]s", "uniform b${2}_$3 { ${1}u${2}_$3"),
        (r"_group_(\d)_binding_(\d+)_[vf]s", "t${1}_$2"),
        (r"(?m)^(\w+ given_\w+?)_? = [ -~]*;", "uniform $1;"),
        (r"\b(given_\w+\d)_\b", "$1"),
        (r"(?m)^uint FEATURES = 0u;", "const uint FEATURES = BUILT_WITH;"),
        (r"\bgl_FragCoord\b", "FRAG_COORD"),
        (r"\bdFdy\(", "D_DOWN("),
        (r"void main\(\)", "void entry()"),
    ] {
        glsl = replaced(&glsl, from, to);
    }
    for (_, variable) in module.global_variables.iter() {
        let place = place(variable);
        if variable.space == naga::AddressSpace::Uniform {
            glsl = replaced(&glsl, &format!(r"\bt{place}\b"), &format!("u{place}"));
            // The block takes the members of its struct, as WebGL2 allows only four levels.
            if let Some(name) = &module.types[variable.ty].name
                && !glsl.contains(&format!("= u{place};"))
                && let Some(members) = pattern(&format!(r"struct {name} \{{([\n -|]*)\}}")).captures(&glsl)
            {
                glsl = glsl.replace(&format!("{name} u{place}; }};"), &format!("{}}} u{place};", &members[1]));
            }
        } else if variable.name.as_deref().is_some_and(|name| UPSIDE_DOWN.contains(&name)) {
            glsl = replaced(&glsl, &format!(r"\b(texelFetch|textureLod)\(t{place},"), &format!("flipped_$1(t{place},"));
            let others = pattern(&format!(r"\b(texture|textureGrad)\(t{place},"));
            assert!(!others.is_match(&glsl), "{entry_point} reads a host's picture in a way that has no flipped twin");
        }
    }
    let place_of = |handle| place(&module.global_variables[handle]);
    let samplers =
        reflected.texture_mapping.values().filter_map(|it| Some((place_of(it.texture), place_of(it.sampler?))));
    Stage { declarations: declarations(&glsl), samplers: samplers.collect() }
}

/// All of a file that has only functions.
pub fn library(wgsl: &str) -> String {
    let mut module = neaptide_build::validated("the library", &format!("{wgsl}\n@fragment fn unused() {{}}")).0;
    let mut all = declarations(&written(&mut module, WriterFlags::INCLUDE_UNUSED_ITEMS).0);
    all.retain(|it| !it.starts_with("void main"));
    all.join("\n")
}

fn written(module: &mut Module, writer_flags: WriterFlags) -> (String, ReflectionInfo) {
    // naga numbers the names that clash, all through a module.
    let functions = module.functions.iter_mut().map(|it| it.1);
    for function in functions.chain(module.entry_points.iter_mut().map(|it| &mut it.function)) {
        function.named_expressions.clear();
        function.arguments.iter_mut().for_each(|it| it.name = Some("local".into()));
        function.local_variables.iter_mut().for_each(|it| it.1.name = Some("local".into()));
    }
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(module).expect("it was valid");
    let options =
        Options { version: Version::Embedded { version: 300, is_webgl: true }, writer_flags, ..Default::default() };
    let entry = &module.entry_points[0];
    let pipeline = PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
    let mut glsl = String::new();
    let writer = Writer::new(&mut glsl, module, &info, &options, &pipeline, Default::default());
    let reflected = writer.and_then(|mut it| it.write()).unwrap_or_else(|error| panic!("{}: {error}", entry.name));
    (glsl, reflected)
}

/// Each has its own variables numbered from the start, and no needless space.
fn declarations(glsl: &str) -> Vec<String> {
    let (own, space) = (pattern(r"\b(?:local|loop_init|_e\d+)(?:_\d+)?\b"), pattern(r" ?([(){},;=*/<>?:&|^]) ?"));
    let (mut all, mut text) = (Vec::new(), String::new());
    for line in glsl.lines().filter(|it| !it.is_empty() && !it.starts_with('#') && !it.starts_with("precision")) {
        text += line.trim();
        if !line.starts_with(' ') && !line.ends_with('{') {
            let mut names = Vec::new();
            let renamed = own.replace_all(&text, |found: &regex::Captures| {
                let number = names.iter().position(|it| *it == found[0]).unwrap_or(names.len());
                names.extend((number == names.len()).then(|| found[0].to_owned()));
                format!("_{number}")
            });
            all.push(space.replace_all(&renamed, "$1").into_owned());
            text.clear();
        }
    }
    all
}
