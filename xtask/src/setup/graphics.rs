//! What drawing and opening a window need on Linux. macOS and Windows come with all of it.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::Result;

use super::system::{self, Package};
use crate::shell::{Shell, is_set};

const LINUX: bool = cfg!(target_os = "linux");

/// Where the Vulkan loader looks for `vulkan/icd.d`, its list of drivers.
const DRIVER_ROOTS: [&str; 4] = ["/etc", "/usr/share", "/usr/local/share", "/run/opengl-driver/share"];

/// The device nodes of Mesa's GPUs, of NVIDIA's, and of a GPU under WSL.
const GPU_DEVICES: [&str; 3] = ["/dev/dri/renderD128", "/dev/nvidiactl", "/dev/dxg"];

/// Whether a window can be opened. Under Wayland the viewer uses XWayland, which sets `DISPLAY` too.
pub fn has_display() -> bool {
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY")
}

/// Gives wgpu an adapter: a software one where there is no GPU driver.
pub fn ensure_driver(shell: &Shell) -> Result<()> {
    if !LINUX {
        return Ok(());
    }
    let package = if !has_driver() {
        Package {
            what: "a Vulkan loader and Mesa's drivers, which can draw without a GPU",
            apt: "libvulkan1 mesa-vulkan-drivers",
            dnf: "vulkan-loader mesa-vulkan-drivers",
            pacman: "vulkan-icd-loader vulkan-swrast",
            ..Package::default()
        }
    } else if !has_library("libvulkan.so.1") {
        Package {
            what: "a Vulkan loader",
            apt: "libvulkan1",
            dnf: "vulkan-loader",
            pacman: "vulkan-icd-loader",
            ..Package::default()
        }
    } else {
        return Ok(());
    };
    system::install(shell, &package)
}

/// Gives Firefox OpenGL with no display, for its WebGL2.
pub fn ensure_opengl(shell: &Shell) -> Result<()> {
    const LIBRARIES: [&str; 4] = ["libEGL.so.1", "libEGL_mesa.so.0", "libGL.so.1", "libGLESv2.so.2"];
    if !LINUX || LIBRARIES.into_iter().all(has_library) {
        return Ok(());
    }
    let package = Package {
        what: "Mesa's OpenGL, which can draw without a GPU",
        apt: "libegl1 libegl-mesa0 libgl1 libgles2 libgl1-mesa-dri",
        dnf: "mesa-libEGL mesa-libGL libglvnd-gles mesa-dri-drivers",
        pacman: "mesa libglvnd",
        ..Package::default()
    };
    system::install(shell, &package)
}

/// Gets the libraries that winit loads at run time, whose absence no build would reveal.
pub fn ensure_window_libraries(shell: &Shell) -> Result<()> {
    const LIBRARIES: [&str; 4] = ["libxkbcommon-x11.so.0", "libX11-xcb.so.1", "libXcursor.so.1", "libXi.so.6"];
    if !LINUX || LIBRARIES.into_iter().all(has_library) {
        return Ok(());
    }
    let package = Package {
        what: "the X11 keyboard and pointer libraries",
        apt: "libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6",
        dnf: "libxkbcommon-x11 libX11-xcb libXcursor libXi",
        pacman: "libxkbcommon-x11 libx11 libxcursor libxi",
        ..Package::default()
    };
    system::install(shell, &package)
}

fn has_driver() -> bool {
    if is_set("VK_DRIVER_FILES") || is_set("VK_ICD_FILENAMES") {
        return true;
    }
    // A hardware driver is of no use without its device; lavapipe needs none.
    let has_gpu = GPU_DEVICES.iter().any(|device| Path::new(device).exists());
    DRIVER_ROOTS
        .iter()
        .filter_map(|root| fs::read_dir(Path::new(root).join("vulkan/icd.d")).ok())
        .flatten()
        .flatten()
        .any(|manifest| has_gpu || manifest.file_name().to_string_lossy().starts_with("lvp_"))
}

fn has_library(name: &str) -> bool {
    let multiarch = format!("/usr/lib/{}-linux-gnu", env::consts::ARCH);
    let usual = [multiarch.as_str(), "/usr/lib64", "/usr/lib", "/usr/local/lib"].map(PathBuf::from);
    let chosen = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    env::split_paths(&chosen).chain(usual).any(|folder| folder.join(name).exists())
}
