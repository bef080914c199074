//! Compiles a pipeline with `createRenderPipelineAsync` or its twin, which wgpu does not call.
//!
//! For the length of one call to wgpu, the device has another method in place of the usual one. The first time, that takes
//! wgpu's descriptor. The second time, it gives wgpu the finished pipeline.

use wgpu::web_sys::js_sys::{Array, Function, Object, Reflect};
use wgpu::web_sys::wasm_bindgen::{JsCast, JsValue, closure::Closure};

use super::Program;
use super::recipe::{Pipeline, Recipe};

/// The browser shares them out among its own threads.
pub(super) const MOST_JOBS: usize = usize::MAX;
const RENDER: [&str; 2] = ["createRenderPipeline", "createRenderPipelineAsync"];
const COMPUTE: [&str; 2] = ["createComputePipeline", "createComputePipelineAsync"];

/// What stands for a device on WebGL2 has no such methods.
pub(super) fn is_possible(device: &wgpu::Device) -> bool {
    device.as_webgpu().is_some_and(|device| method(device, RENDER[1]).is_some())
}

/// It comes to hold the pipeline, or `undefined` after an error.
pub(super) struct Job(Array);

impl Job {
    pub fn start(recipe: &Recipe) -> Option<Self> {
        let (device, outcome) = (recipe.device.as_webgpu()?, Array::new());
        let (_, descriptor) = intercept(recipe, Object::new().into())?;
        let promise = method(device, names(recipe)[1])?.call1(device, &descriptor).ok()?;
        let push = method(&outcome, "push")?;
        let (kept, failed) = (push.bind0(&outcome), push.bind1(&outcome, &JsValue::UNDEFINED));
        method(&promise, "then")?.call2(&promise, &kept, &failed).ok()?;
        Some(Self(outcome))
    }

    pub fn is_done(&self) -> bool {
        self.0.length() > 0
    }

    /// One that failed, or is not done, is made the usual way.
    pub fn finish(self, recipe: &Recipe) -> Pipeline {
        let done = Some(self.0.get(0)).filter(JsValue::is_object);
        done.and_then(|pipeline| intercept(recipe, pipeline)).map_or_else(|| recipe.make(), |(made, _)| made)
    }
}

fn names(recipe: &Recipe) -> [&'static str; 2] {
    if matches!(recipe.program, Program::Kernel(_)) { COMPUTE } else { RENDER }
}

fn method(owner: &JsValue, name: &str) -> Option<Function> {
    Reflect::get(owner, &name.into()).ok().filter(JsValue::is_function).map(JsCast::unchecked_into)
}

/// Has wgpu take `answer` for the recipe's pipeline, and returns that with its descriptor.
fn intercept(recipe: &Recipe, answer: JsValue) -> Option<(Pipeline, JsValue)> {
    let device: &Object = recipe.device.as_webgpu()?.unchecked_ref();
    let (name, asked) = (JsValue::from(names(recipe)[0]), Array::new());
    let own = Object::get_own_property_descriptor(device, &name);
    let noted = asked.clone();
    let stand_in = Closure::<dyn FnMut(JsValue) -> JsValue>::new(move |descriptor: JsValue| {
        noted.push(&descriptor);
        answer.clone()
    });
    Reflect::set(device, &name, stand_in.as_ref()).ok()?.then_some(())?;
    let made = recipe.make();
    if own.is_undefined() {
        Reflect::delete_property(device, &name).ok()?;
    } else {
        Object::define_property(device, &name, own.unchecked_ref());
    }
    Some((made, asked.get(0)))
}
