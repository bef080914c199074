//! Set-up, build and test tasks. Each task first gets whatever the machine lacks for it.

mod bench;
mod bevy;
mod demo;
mod digest;
mod gallery;
mod lint;
mod native;
mod package;
mod setup;
mod shell;
mod site;
mod stages;
mod test;
mod wasm;
mod web;

use std::{env, process::ExitCode};

const USAGE: &str = "\
Usage: cargo xtask <TASK>

Tasks:
  demo                Show the island in a window, or write it as a PNG where there is no display
  test [SUITES]       Run every test, or those of rust, digest, web or bevy
  web [--build-only]  Build the browser demo into js/dist and serve it on 127.0.0.1
  pack                Build the npm package, and write its tarball into the target folder
  site                Build the manual, the references, the demo and the examples into site, in the target folder
  wasm [MODULES]      Build the WebAssembly modules and their bindings into js/generated
  lint                Check formatting, lints and types, in Rust, TypeScript and Python
  bench [--build-only | PAGES AND OPTIONS]
                      Measure the water against three.js's own in a browser; --help lists the options
  gallery [--binary PATH] [--out DIR]
                      Draw gallery.md and its pictures into docs, or DIR, with a release build or PATH

Environment:
  CHROMIUM, FIREFOX   The browsers for the tests, where they are not in a usual place
  NEAPTIDE_TEST_DATA  A folder of real models and buoy files, without which their tests are skipped";

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let outcome = match args.as_slice() {
        ["demo"] => demo::run(),
        ["test", suites @ ..] => test::run(suites),
        ["web"] => web::serve(),
        ["web", "--build-only"] => web::build_only(),
        ["pack"] => package::pack(),
        ["site"] => site::run(),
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
