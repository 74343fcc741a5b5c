/// A search prepares thousands of games, and spent a seventh of its time in the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    oddsmith::command_line()
}
