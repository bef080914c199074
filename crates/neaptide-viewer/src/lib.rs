//! x
/// x
pub fn run(_: &str, _: &[String]) -> Result<(), neaptide_stage::Error> {
    Ok(())
}
