//! The difficulty curve as SVG.

use cavein_host::sim::Report;

use super::table::RUNS;

const LEFT: f64 = 70.0;
const RIGHT: f64 = 690.0;
const TOP: f64 = 60.0;
const BOTTOM: f64 = 340.0;

/// The second run differs by its dashes as well as its colour.
const PENS: [(&str, &str); 2] = [("#2f43b0", "none"), ("#c8424f", "7 5")];

fn label(x: f64, y: f64, anchor: &str, text: &str) -> String {
    let text = cavein_host::quote(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{text}</text>\n")
}

pub(super) fn svg(reports: &[Report]) -> String {
    let levels = || reports.iter().flat_map(|report| &report.levels).map(|level| level.level);
    let (first, last) = (levels().min().unwrap_or(1), levels().max().unwrap_or(1));
    let x = |level: u32| LEFT + (RIGHT - LEFT) * (f64::from(level - first) + 0.5) / f64::from(last - first + 1);
    let y = |rate: f64| BOTTOM - (BOTTOM - TOP) * rate;
    let mut svg = "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 720 400\" font-family=\"sans-serif\" font-size=\"14\" fill=\"#1a1430\">\n".to_owned();
    svg += "<rect width=\"720\" height=\"400\" fill=\"#fff\"/>\n";
    svg += &label(
        LEFT,
        30.0,
        "start",
        &format!(
            "{}: levels completed by the {} bot in {} games, with 95% intervals",
            reports[0].game, reports[0].bot, reports[0].games
        ),
    );
    for percent in (0..=100).step_by(25) {
        let height = y(f64::from(percent) / 100.0);
        svg += &format!(
            "<path d=\"M{LEFT} {height}H{RIGHT}\" stroke=\"#ddd\"/>\n{}",
            label(LEFT - 10.0, height + 5.0, "end", &format!("{percent}%"))
        );
    }
    for level in (first..=last).step_by((last - first) as usize / 20 + 1) {
        svg += &label(x(level), BOTTOM + 22.0, "middle", &level.to_string());
    }
    svg += &label((LEFT + RIGHT) / 2.0, BOTTOM + 46.0, "middle", "level");
    for (at, (report, (colour, dashes))) in reports.iter().zip(PENS).enumerate() {
        let pen = format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"2.5\" stroke-dasharray=\"{dashes}\"");
        let points: String = report
            .levels
            .iter()
            .map(|level| format!("{:.1},{:.1} ", x(level.level), y(level.completed.value)))
            .collect();
        svg += &format!("<polyline points=\"{points}\" {pen}/>\n");
        for level in &report.levels {
            let (across, [value, low, high]) =
                (x(level.level), [level.completed.value, level.completed.low, level.completed.high].map(y));
            svg += &format!(
                "<path d=\"M{across:.1} {low:.1}V{high:.1}m-5 0h10M{across:.1} {low:.1}m-5 0h10\" stroke=\"{colour}\"/>"
            );
            svg += &format!("<circle cx=\"{across:.1}\" cy=\"{value:.1}\" r=\"4\" fill=\"{colour}\"/>\n");
        }
        if reports.len() > 1 {
            let height = BOTTOM - 40.0 + 22.0 * at as f64;
            svg += &format!(
                "<path d=\"M{} {height}h36\" {pen}/>{}",
                LEFT + 12.0,
                label(LEFT + 56.0, height + 5.0, "start", RUNS[at])
            );
        }
    }
    svg + "</svg>\n"
}
