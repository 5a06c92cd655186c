# The study behind lab.sql. The first six runs took `--only benchmark=gcm`, and the last one took all.
name: released
method: {max_time: 0.1s}
benchmarks:
  - {name: gcm, library: boringssl, algorithm: AES-128-GCM, size: 64}
  - {name: lacking, library: boringssl, algorithm: Serpent, mode: CBC, size: 64}
  - {name: own, library: boringssl, algorithm: SHA-256, input: data.txt, method: {repeats: 5}}
  - name: energy
    library: [boringssl, platform]
    algorithm: AES-128-GCM
    size: 1 KiB
    method: {repeats: 4, energy: true, energy_window: 1s, energy_repeats: 2}
  - {name: sustained, library: boringssl, algorithm: SHA-256, size: 1 KiB, method: {windows: 3, window: 0.3s}}
tables:
  - {name: times, caption: Time by size, where: {algorithm: AES-128-GCM}, rows: size, columns: library}
claims:
  - {text: BoringSSL is the fastest at 1 KiB, where: {benchmark: energy}, best: {library: boringssl}}
