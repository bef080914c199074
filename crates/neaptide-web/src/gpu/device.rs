//! Opens the device that the host and the water share. wgpu cannot adopt one that was opened elsewhere.

use wasm_bindgen::prelude::*;

use crate::error::error;

/// A device and its queue.
#[wasm_bindgen]
pub struct Gpu {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
}

#[wasm_bindgen]
impl Gpu {
    /// Asks for every optional feature that both the adapter and wgpu have, and for the limits given by name.
    /// `power_preference` is WebGPU's. The result is `undefined` where there is no adapter.
    pub async fn open(
        power_preference: String,
        force_fallback_adapter: bool,
        limits: js_sys::Object,
    ) -> Result<Option<Gpu>, JsValue> {
        let power_preference = match power_preference.as_str() {
            "high-performance" => wgpu::PowerPreference::HighPerformance,
            "low-power" => wgpu::PowerPreference::LowPower,
            _ => wgpu::PowerPreference::None,
        };
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let options = wgpu::RequestAdapterOptions { power_preference, force_fallback_adapter, ..Default::default() };
        let Ok(adapter) = instance.request_adapter(&options).await else { return Ok(None) };
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features(),
            required_limits: read_limits(&limits),
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(error)?;
        Ok(Some(Self { device, queue }))
    }

    /// The browser's own handle.
    #[wasm_bindgen(unchecked_return_type = "GPUDevice")]
    pub fn device(&self) -> JsValue {
        self.device.as_webgpu().map_or(JsValue::UNDEFINED, |device| device.clone().into())
    }
}

impl Gpu {
    pub(super) fn submit<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let result = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        result
    }
}

fn read_limits(given: &js_sys::Object) -> wgpu::Limits {
    let mut limits = wgpu::Limits::default();
    let get = |name: &str| js_sys::Reflect::get(given, &name.into()).ok()?.as_f64();
    macro_rules! read {
        ($($name:literal => $field:ident,)*) => {
            $(limits.$field = get($name).map_or(limits.$field, |value| value as _);)*
        };
    }
    read! {
        "maxTextureDimension1D" => max_texture_dimension_1d,
        "maxTextureDimension2D" => max_texture_dimension_2d,
        "maxTextureDimension3D" => max_texture_dimension_3d,
        "maxTextureArrayLayers" => max_texture_array_layers,
        "maxBindGroups" => max_bind_groups,
        "maxBindGroupsPlusVertexBuffers" => max_bind_groups_plus_vertex_buffers,
        "maxBindingsPerBindGroup" => max_bindings_per_bind_group,
        "maxDynamicUniformBuffersPerPipelineLayout" => max_dynamic_uniform_buffers_per_pipeline_layout,
        "maxDynamicStorageBuffersPerPipelineLayout" => max_dynamic_storage_buffers_per_pipeline_layout,
        "maxSampledTexturesPerShaderStage" => max_sampled_textures_per_shader_stage,
        "maxSamplersPerShaderStage" => max_samplers_per_shader_stage,
        "maxStorageBuffersPerShaderStage" => max_storage_buffers_per_shader_stage,
        "maxStorageTexturesPerShaderStage" => max_storage_textures_per_shader_stage,
        "maxUniformBuffersPerShaderStage" => max_uniform_buffers_per_shader_stage,
        "maxUniformBufferBindingSize" => max_uniform_buffer_binding_size,
        "maxStorageBufferBindingSize" => max_storage_buffer_binding_size,
        "minUniformBufferOffsetAlignment" => min_uniform_buffer_offset_alignment,
        "minStorageBufferOffsetAlignment" => min_storage_buffer_offset_alignment,
        "maxVertexBuffers" => max_vertex_buffers,
        "maxBufferSize" => max_buffer_size,
        "maxVertexAttributes" => max_vertex_attributes,
        "maxVertexBufferArrayStride" => max_vertex_buffer_array_stride,
        "maxInterStageShaderVariables" => max_inter_stage_shader_variables,
        "maxColorAttachments" => max_color_attachments,
        "maxColorAttachmentBytesPerSample" => max_color_attachment_bytes_per_sample,
        "maxComputeWorkgroupStorageSize" => max_compute_workgroup_storage_size,
        "maxComputeInvocationsPerWorkgroup" => max_compute_invocations_per_workgroup,
        "maxComputeWorkgroupSizeX" => max_compute_workgroup_size_x,
        "maxComputeWorkgroupSizeY" => max_compute_workgroup_size_y,
        "maxComputeWorkgroupSizeZ" => max_compute_workgroup_size_z,
        "maxComputeWorkgroupsPerDimension" => max_compute_workgroups_per_dimension,
    }
    limits
}
