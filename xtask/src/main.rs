//! Set-up, build and test tasks. Each task first gets whatever the machine lacks for it.

mod bench;
mod bevy;
mod demo;
mod gallery;
mod lint;
mod native;
mod package;
mod setup;
mod shell;
mod test;
mod wasm;
mod web;

use std::{env, process::ExitCode};

const USAGE: &str = "\
Usage: cargo xtask <TASK>

Tasks:
  demo                Show the island in a window, or write it as a PNG where there is no display
  test                Run every test but Bevy's, the browser's included
  test-bevy           Test the Bevy plugin, and write its examples as PNGs into the target folder
  web [--build-only]  Build the browser demo into js/dist and serve it on 127.0.0.1
  pack                Build the npm package, and write its tarball into the target folder
  wasm [MODULES]      Build the WebAssembly modules and their bindings into js/generated
  lint                Check formatting, lints and types, in Rust, TypeScript and Python
  bench [--build-only | PAGES AND OPTIONS]
                      Measure the water against three.js's own in a browser; --help lists the options
  gallery [--binary PATH] [--out DIR]
                      Draw gallery.md and its pictures into docs, or DIR, with a release build or PATH

Environment:
  CHROMIUM            The browser for the tests, where it is not in a usual place";

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let outcome = match args.as_slice() {
        ["demo"] => demo::run(),
        ["test"] => test::run(),
        ["test-bevy"] => bevy::test(),
        ["web"] => web::serve(),
        ["web", "--build-only"] => web::build_only(),
        ["pack"] => package::pack(),
        ["wasm", names @ ..] => wasm::run(names),
        ["lint"] => lint::run(),
        ["bench", options @ ..] => bench::run(options),
        ["gallery", options @ ..] => gallery::run(options),
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
