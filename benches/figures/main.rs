//! The figures in docs/performance.md that need the whole product. Solving has its own benchmark in engine/rules.
//!
//! `cargo bench --bench figures -- WORD` runs only the parts whose names hold WORD.

#[cfg(target_os = "linux")]
#[allow(dead_code)]
#[path = "../../tests/window/display.rs"]
mod display;
#[path = "../../tests/support/mod.rs"]
mod support;

mod engine;
#[cfg(target_os = "linux")]
mod scale;
#[cfg(target_os = "linux")]
mod search;
#[cfg(target_os = "linux")]
mod window;

/// Runs a copy of the binary, as an installed one would, with no checkout to read.
#[cfg(target_os = "linux")]
fn cavein(desk: &support::Desk, arguments: &str) -> std::process::Command {
    if !desk.path("cavein").exists() {
        std::fs::copy(support::BINARY, desk.path("cavein")).expect("a copy of the binary");
    }
    let mut command = std::process::Command::new(desk.path("cavein"));
    command.args(arguments.split_whitespace()).current_dir(desk.path("")).env("CAVEIN_HOME", desk.path("home"));
    command
}

fn spread(mut samples: Vec<f64>) -> String {
    samples.sort_by(f64::total_cmp);
    let at = |part: f64| samples[((samples.len() - 1) as f64 * part).round() as usize];
    format!(
        "median {:.1} ms, 95th percentile {:.1} ms, 99th {:.1} ms, worst {:.1} ms ({} samples)",
        at(0.5),
        at(0.95),
        at(0.99),
        at(1.0),
        samples.len()
    )
}

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let parts: &[(&str, fn())] = &[
        ("dealing", engine::dealing),
        ("simulation", engine::simulation),
        #[cfg(target_os = "linux")]
        ("scale", scale::all),
        #[cfg(target_os = "linux")]
        ("search: states", search::states),
        #[cfg(target_os = "linux")]
        ("search: hints", search::hints),
        #[cfg(target_os = "linux")]
        ("search: history", search::history),
        #[cfg(target_os = "linux")]
        ("search: four", search::four),
        #[cfg(target_os = "linux")]
        ("search: suggestions", search::suggestions),
        #[cfg(target_os = "linux")]
        ("search: collection", search::collection),
        #[cfg(target_os = "linux")]
        ("search: open-spiel", search::open_spiel),
        #[cfg(target_os = "linux")]
        ("first picture", window::first_picture),
        #[cfg(target_os = "linux")]
        ("reload", window::reload),
        #[cfg(target_os = "linux")]
        ("frames", window::frames),
        #[cfg(target_os = "linux")]
        ("frames: scenes", window::scenes),
        #[cfg(target_os = "linux")]
        ("idle", window::idle),
    ];
    for (name, measure) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| name.contains(word)) {
            measure();
        }
    }
}
