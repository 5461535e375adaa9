//! What the system says about memory. Only Linux has an answer to every question.

use std::fs;
use std::path::Path;

/// The bytes that the process takes, by three measures.
#[derive(Clone, Copy)]
pub struct Usage {
    pub resident: u64,
    /// Its whole address space.
    pub mapped: u64,
    /// Its private, writable mappings.
    pub data: u64,
}

/// Measures the process.
#[cfg(target_os = "linux")]
pub fn usage() -> Option<Usage> {
    let (text, page) = (read("/proc/self/statm"), rustix::param::page_size() as u64);
    let size = |column| Some(text.split(' ').nth(column)?.parse::<u64>().ok()? * page);
    Some(Usage { mapped: size(0)?, resident: size(1)?, data: size(5)? })
}

#[cfg(not(target_os = "linux"))]
pub fn usage() -> Option<Usage> {
    None
}

/// The limits on address space and on data.
#[cfg(target_os = "linux")]
pub fn ulimits() -> (Option<u64>, Option<u64>) {
    use rustix::process::{Resource, getrlimit};
    (getrlimit(Resource::As).current, getrlimit(Resource::Data).current)
}

#[cfg(not(target_os = "linux"))]
pub fn ulimits() -> (Option<u64>, Option<u64>) {
    (None, None)
}

/// The bytes that the machine can still give without swapping.
#[cfg(target_os = "linux")]
pub fn free() -> Option<u64> {
    field(&read("/proc/meminfo"), "MemAvailable:").map(|kib| kib << 10)
}

#[cfg(not(target_os = "linux"))]
pub fn free() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

/// Hands back to the system what the C library has kept of freed blocks.
pub fn release_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and any thread may call it at any time.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Keeps threads from using up a limit on address space, since glibc reserves 64 MiB for each of their
/// arenas. Call it before any thread is started.
pub fn share_arenas() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let (Some(address_space), _) = ulimits() {
        let arenas = (address_space >> 30).clamp(1, 1024) as i32;
        // SAFETY: it takes no pointer, and no other thread is allocating.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas) };
    }
}

/// Has large blocks go back to the system when they are freed. glibc would keep them for the thread
/// that freed them, so that a server's threads together hold far more than is in use.
pub fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and only sets a number that later allocations read.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
    }
}

/// The number after `name` on the line that begins with it.
fn field(text: &str, name: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(name))?;
    rest.split_whitespace().next()?.parse().ok()
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

/// The bytes that the tightest cgroup round the process can still give.
pub fn free_in_cgroup() -> Option<u64> {
    free_in_groups(Path::new("/sys/fs/cgroup"), &read("/proc/self/cgroup"))
}

fn free_in_groups(root: &Path, memberships: &str) -> Option<u64> {
    let free_along = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, limits, used, prefix) = match controllers {
            "" => ("", &["memory.max", "memory.high"][..], "memory.current", ""),
            "memory" => {
                ("memory", &["memory.limit_in_bytes"][..], "memory.usage_in_bytes", "total_")
            }
            _ => return None,
        };
        let free_in = |group: &Path| {
            let read = |name| read(root.join(mount).join(group).join(name));
            let limit = limits.iter().filter_map(|&name| field(&read(name), "")).min()?;
            let used = field(&read(used), "")?;
            // Cached files count as used, but they give way.
            let stat = read("memory.stat");
            let cached = ["active_file ", "inactive_file "]
                .map(|name| field(&stat, &format!("{prefix}{name}")).unwrap_or(0));
            Some(limit.saturating_sub(used.saturating_sub(cached.iter().sum())))
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(free_in).min()
    };
    memberships.lines().filter_map(free_along).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_cgroup_counts_and_its_cache_is_free() {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("a/b/memory.max", "max\n"),
            ("a/b/memory.current", "100\n"),
            ("c/memory.max", "max\n"),
            ("c/memory.high", "900\n"),
            ("c/memory.current", "100\n"),
            ("a/memory.max", "1000\n"),
            ("a/memory.current", "700\n"),
            ("a/memory.stat", "anon 400\ninactive_file 200\nactive_file 100\n"),
            ("memory/memory.limit_in_bytes", "500\n"),
            ("memory/memory.usage_in_bytes", "300\n"),
            ("memory/memory.stat", "inactive_file 1\ntotal_inactive_file 50\n"),
        ] {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        assert_eq!(free_in_groups(root.path(), "0::/a/b\n"), Some(600));
        assert_eq!(free_in_groups(root.path(), "5:cpu:/a\n4:memory:/docker/1\n"), Some(250));
        assert_eq!(free_in_groups(root.path(), "0::/c\n"), Some(800));
        assert_eq!(free_in_groups(root.path(), "0::/\n"), None);
    }
}
