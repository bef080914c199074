//! Makes a kernel into a fragment shader. A fragment runs the thread that writes its texel, and keeps only that write.

use naga::{BuiltIn, EntryPoint, GlobalVariable, Module};

use crate::storage::{FIELD_WIDTH, texel_type};
use crate::text::pattern;

pub const FRAGMENT: &str = "kernel_fragment";

/// Makes every kernel a plain function.
pub fn as_functions(wgsl: &str) -> String {
    let (head, builtin) = (pattern(r"@compute[ -~]*\n([ -~]*)"), pattern(r"@builtin\(\w+\) "));
    head.replace_all(wgsl, |found: &regex::Captures| builtin.replace_all(&found[1], "").into_owned()).into_owned()
}

/// In a texture, the texel at `given_corner` has the first thread. In a buffer, the element `given_first` has, and each
/// further triangle tries the next thread.
pub fn fragment(module: &Module, kernel: &EntryPoint, target: &GlobalVariable) -> String {
    let [x, y, z] = kernel.workgroup_size;
    let arguments = kernel.function.arguments.iter().map(|argument| match argument.binding {
        Some(naga::Binding::BuiltIn(BuiltIn::GlobalInvocationId)) => "id + vec3(0u, 0u, given_layer), ".into(),
        Some(naga::Binding::BuiltIn(BuiltIn::NumWorkGroups)) => format!("given_threads / vec3u({x}, {y}, {z}), "),
        _ => panic!("`{}` knows of its workgroup, so `webgl/` needs another way to do its work", kernel.name),
    });
    let id = if target.space == naga::AddressSpace::Handle {
        "let id = vec3(vec2u(pixel.xy) - given_corner, 0u);".into()
    } else {
        format!(
            "own_element = u32(pixel.y) * {FIELD_WIDTH}u + u32(pixel.x);
            let thread = own_element - given_first + triangle;
            let id = vec3(thread, thread / given_threads.x, thread / given_threads.x / given_threads.y) % given_threads;"
        )
    };
    format!(
        "var<private> given_threads: vec3u;
        var<private> given_first: u32;
        var<private> given_corner: vec2u;
        var<private> given_layer: u32;

        @fragment
        fn {FRAGMENT}(@builtin(position) pixel: vec4f, @location(0) @interpolate(flat, either) triangle: u32) -> @location(0) {} {{
            {id}
            {}({});
            if !is_stored {{ discard; }}
            return stored;
        }}",
        texel_type(module, target),
        kernel.name,
        arguments.collect::<String>(),
    )
}
