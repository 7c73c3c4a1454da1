python -m pip install -r requirements.txt -e "saw[fast]"
cargo build --release -p drill --manifest-path Cargo.toml
cmake -S lathe -B lathe/build
cc vice.c -O2 -o build/vice
uv --directory saw sync --package saw-control -q
poetry install -C saw
cargo install -fqj2 --debug --path=crates/drill
