//! Timers, dropped files and downloads.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use eframe::egui::{Context, DroppedFileHandle};
use neaptide_stage::Files;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::{Array, Uint8Array};
use web_sys::{Blob, HtmlAnchorElement, Url};

use crate::app::Message;
use crate::loader::{Loader, Source, is_panorama, main_file};

/// Long enough for the page to show a frame.
const PAINT_MS: i32 = 100;
/// Long enough for a download to begin, even if the browser asks first.
const DOWNLOAD_MS: i32 = 60_000;

type Contents = BTreeMap<String, Arc<[u8]>>;

#[derive(Default)]
pub struct Platform {
    /// Earlier drops stay, so that a missing texture can follow its model.
    dropped: Contents,
    reading: Option<Receiver<Result<Contents, String>>>,
}

impl Platform {
    /// Everything that has been dropped.
    pub fn files(&self) -> Files {
        Files::Memory(self.dropped.clone())
    }

    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    /// Reads dropped files, and opens them on a later call.
    pub fn open_dropped(&mut self, ctx: &Context, loader: &mut Loader) -> Result<(), String> {
        let handles = ctx.input(|input| input.raw.dropped_files.clone());
        if !handles.is_empty() {
            let ((sender, receiver), ctx) = (channel(), ctx.clone());
            self.reading = Some(receiver);
            wasm_bindgen_futures::spawn_local(async move {
                // Nobody listens if more files have been dropped since.
                let _ = sender.send(read(&handles).await);
                ctx.request_repaint();
            });
        }
        let Some(contents) = self.reading.as_ref().and_then(|receiver| receiver.try_recv().ok()) else { return Ok(()) };
        self.reading = None;
        let contents = contents?;
        let names: Vec<_> = contents.keys().cloned().collect();
        self.dropped.extend(contents);
        let earlier = loader.source().map(|source| &source.name).filter(|name| self.dropped.contains_key(*name));
        let (earlier, panorama) = (earlier.filter(|name| !is_panorama(name)), names.iter().find(|it| is_panorama(it)));
        let source =
            Source::new(self.files(), main_file(&names).or(earlier).or(panorama).ok_or(super::NOTHING_TO_OPEN)?);
        loader.open(source);
        Ok(())
    }

    pub fn copy(&mut self, ctx: &Context, text: String) -> Result<(), String> {
        ctx.copy_text(text);
        Ok(())
    }
}

async fn read(handles: &[DroppedFileHandle]) -> Result<Contents, String> {
    let mut contents = Contents::new();
    for handle in handles {
        let name = handle.path().display().to_string();
        let bytes = handle.bytes_async().await.map_err(|cause| format!("cannot read {name}: {cause}"))?;
        contents.insert(name, bytes.into());
    }
    Ok(contents)
}

/// A page has one thread, so the work only waits until its progress is on show.
pub fn in_background(work: impl FnOnce() + 'static) {
    after(PAINT_MS, work);
}

fn after(delay_ms: i32, work: impl FnOnce() + 'static) {
    if let Some(window) = web_sys::window() {
        let callback = Closure::once_into_js(work);
        // A timer with a function for its handler is never refused.
        let _ = window.set_timeout_with_callback_and_timeout_and_arguments_0(callback.unchecked_ref(), delay_ms);
    }
}

/// Hands a file to the browser's downloads.
pub fn save(extension: &str, bytes: &[u8]) -> Message {
    let name = format!("neaptide.{extension}");
    download(&name, bytes).map_err(|cause| format!("cannot download {name}: {cause:?}"))?;
    Ok(format!("Sent {name} to your downloads"))
}

fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let page = web_sys::window().and_then(|window| window.document()).ok_or("there is no page")?;
    let parts = Array::of1(&JsValue::from(Uint8Array::from(bytes)));
    let address = Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence(&parts)?)?;
    let link: HtmlAnchorElement = page.create_element("a")?.unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    after(DOWNLOAD_MS, move || {
        // At worst the file stays in memory until the page closes.
        let _ = Url::revoke_object_url(&address);
    });
    Ok(())
}
