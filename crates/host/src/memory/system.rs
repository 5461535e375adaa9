//! What Linux says about memory. Other systems lack these files, and so give no answers.

use std::fs::{self, File};
use std::io::{Read, Seek};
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
pub struct Gauge(Option<File>);

impl Gauge {
    pub fn new() -> Self {
        Self(File::open("/proc/self/status").ok())
    }

    pub fn read(&mut self) -> Option<Usage> {
        let (file, mut bytes) = (self.0.as_mut()?, [0; 4096]);
        let len = file.rewind().and_then(|()| file.read(&mut bytes)).ok()?;
        let text = String::from_utf8_lossy(&bytes[..len]);
        let size = |name| field(&text, name).map(|kib| kib << 10);
        Some(Usage { resident: size("VmRSS:")?, mapped: size("VmSize:")?, data: size("VmData:")? })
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

/// The limits on address space and on data.
pub fn ulimits() -> (Option<u64>, Option<u64>) {
    let text = read("/proc/self/limits");
    (field(&text, "Max address space"), field(&text, "Max data size"))
}

/// The bytes that the machine can still give without swapping.
pub fn free() -> Option<u64> {
    field(&read("/proc/meminfo"), "MemAvailable:").map(|kib| kib << 10)
}

/// The bytes that the tightest cgroup round the process can still give.
pub fn free_in_cgroup() -> Option<u64> {
    free_in_groups(Path::new("/sys/fs/cgroup"), &read("/proc/self/cgroup"))
}

fn free_in_groups(root: &Path, memberships: &str) -> Option<u64> {
    let free_along = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, limit, used, prefix) = match controllers {
            "" => ("", "memory.max", "memory.current", ""),
            "memory" => ("memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
            _ => return None,
        };
        let free_in = |group: &Path| {
            let read = |name| read(root.join(mount).join(group).join(name));
            let (limit, used) = (field(&read(limit), "")?, field(&read(used), "")?);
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
        assert_eq!(free_in_groups(root.path(), "0::/\n"), None);
    }
}
