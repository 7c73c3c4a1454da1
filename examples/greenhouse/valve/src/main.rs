//! Stands in for the water valve, and counts the water that it lets through.

use dora_node_api::{dora_core::config::DataId, DoraNode, Event, IntoArrow};

const LITRES_PER_SECOND: f64 = 0.4;

fn main() -> eyre::Result<()> {
    let (mut node, mut events) = DoraNode::init_from_env()?;
    let output = DataId::from("litres".to_owned());
    let mut litres = 0.0_f64;
    while let Some(event) = events.recv() {
        if let Event::Input { id, metadata, data } = event {
            match id.as_str() {
                "water" => {
                    litres += f64::try_from(&data)? * LITRES_PER_SECOND;
                    node.send_output(output.clone(), metadata.parameters, litres.into_arrow())?;
                }
                other => eprintln!("ignoring the input `{other}`"),
            }
        }
    }
    Ok(())
}
