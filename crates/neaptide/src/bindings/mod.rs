//! Gives the plan, the fields and the scene to shaders: one bind group for a view, one for a body and one for a shape.

mod body;
mod shape;
mod view;

pub(crate) use body::{BodyBindings, BodyInputs};
pub(crate) use view::{ViewBindings, ViewInputs, view_features};

use glam::{Vec3Swizzles, Vec4Swizzles};
use wgpu::{BindGroup, ComputePass, RenderPass};

use crate::gpu::shaders::{SURF_LEAD, SURF_REACH_M};
use crate::host::{Camera, Hook};
use crate::plan::{Body, Mesh, OWN_PART, Visible};

/// From further than this, in metres, the lips and the sprites of surf are too small to see.
const SURF_SIGHT_M: f64 = 300.0;

/// A body that is ready to draw.
pub(crate) struct Ready<'a> {
    pub body: Body<'a>,
    pub visible: &'a Visible,
    pub mesh: Mesh,
    /// Of those in `features.wesl`.
    pub features: u32,
    pub caustics: Option<wgpu::TextureView>,
    pub hook: Option<Hook>,
    pub group: BindGroup,
    /// By the part of a river. Any other body has only its own.
    pub shapes: [BindGroup; 3],
}

impl Ready<'_> {
    /// Whether it has surf round `surf_middle` of `breakers.wesl`.
    pub fn has_surf_near(&self, camera: &Camera) -> bool {
        let (Self { body, visible, .. }, reach) = (self, f64::from(SURF_REACH_M));
        let ahead = -camera.world_from_view.z_axis.xz() * f64::from(SURF_LEAD) * reach;
        let middle = camera.eye().xz() + visible.focus.offset + ahead;
        visible.sides.top
            && visible.distance < SURF_SIGHT_M
            && body.breaks_within([middle - reach - 1.0, middle + reach + 1.0])
    }

    /// Sets the two groups that follow the view's.
    pub fn bind(&self, pass: &mut RenderPass) {
        pass.set_bind_group(1, &self.group, &[]);
        pass.set_bind_group(2, &self.shapes[OWN_PART], &[]);
    }

    /// Sets all the groups of a kernel, whose own is the last.
    pub fn bind_kernel(&self, pass: &mut ComputePass, view: &BindGroup, own: &BindGroup) {
        for (index, group) in (0..).zip([view, &self.group, &self.shapes[OWN_PART], own]) {
            pass.set_bind_group(index, group, &[]);
        }
    }
}
