pub const DEPTH: &str = "depth";

pub fn side(index: usize) -> String {
    format!("bit_{index}")
}
