// Any Node.js may run this, so it uses nothing recent.

/** Those for which libsql, which holds the store, has a build. */
const PLATFORMS = ['linux x64', 'linux arm64', 'linux arm', 'darwin x64', 'darwin arm64', 'win32 x64'];

/** Why crosswire cannot run on a Node.js, if it cannot. */
export function whyUnsupported({ platform, arch, versions } = process) {
  const [major, minor] = versions.node.split('.').map(Number);
  // These can `require` an ES module, as some dependencies do.
  if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
    return `this is Node.js ${versions.node}; install 20.19 or a later 20, or 22.12 or later`;
  }
  if (PLATFORMS.includes(`${platform} ${arch}`)) return undefined;
  const cause = `SQLite (libsql) has no build for ${platform} on ${arch}`;
  return platform === 'win32'
    ? `${cause}; install the x64 build of Node.js, which Windows for ARM runs too, or use WSL`
    : `${cause}; it runs on Linux and macOS (x64 or ARM), and on Windows (x64)`;
}
