mod ports;

use dora_node_api::{dora_core::config::DataId, DoraNode, Event, IntoArrow};

fn main() -> eyre::Result<()> {
    let limit: f64 = std::env::var("DRILL_LIMIT").expect("no limit").parse()?;
    let (mut node, mut events) = DoraNode::init_from_env()?;
    let depth = DataId::from(ports::DEPTH.to_owned());
    while let Some(event) = events.recv() {
        match event {
            Event::Input { id, metadata, .. } => match id.as_str() {
                "tick" | "step" => node.send_output(depth.clone(), metadata.parameters, limit.into_arrow())?,
                other => eprintln!("ignored {other}"), /* not fatal */
            },
            Event::Stop(_) => break,
            _ => {}
        }
    }
    Ok(())
}
