// All that a hook may use, and the two functions that it may replace. Names that begin with `water_` or `Water` are public,
// as are the members of such structs.

import package::gpu::body::{body, water_sampler, water_texture};
import package::gpu::features::is_built_with;

struct WaterFragment {
    // From the camera, in metres.
    position: vec3f,
    // On the eye's side of the surface.
    normal: vec3f,
    to_eye: vec3f,
    // In metres. They move with the water, and repeat after 1024.
    flow: vec2f,
    // In metres: the pixel's width on the water, the depth of what is seen through it, and its height over the mean level.
    pixel_width: f32,
    depth: f32,
    height: f32,
    foam_density: f32,
    // In seconds. It repeats after 1024.
    time: f32,
    sun_direction: vec3f,
    // An irradiance, after shadows, and the radiance that the sky and lamps give a white matte surface.
    sunlight: vec3f,
    skylight: vec3f,
    deep_color: vec3f,
}

struct WaterMaterial {
    reflected: vec3f,
    refracted: vec3f,
    fresnel: f32,
    glitter: vec3f,
    // The share that is covered.
    foam: f32,
    foam_radiance: vec3f,
    emission: vec3f,
}

fn water_uniform(index: u32) -> vec4f {
    return body.hook_uniforms[index];
}

fn water_mix(material: WaterMaterial) -> vec3f {
    let water = mix(material.refracted, material.reflected, material.fresnel) + material.glitter + material.emission;
    return mix(water, material.foam_radiance, material.foam);
}

fn water_material(at: WaterFragment, material: WaterMaterial) -> WaterMaterial {
    return material;
}

fn water_color(at: WaterFragment, material: WaterMaterial) -> vec3f {
    // No pipeline has this. It keeps a hook's inputs in the shader and in its layout.
    if is_built_with(0u) {
        return (water_uniform(0u) * textureSample(water_texture, water_sampler, at.flow)).rgb;
    }
    return water_mix(material);
}
