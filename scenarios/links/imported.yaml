description: Links taken from a netem line, an Unreal .ini, a ping log and a Mahimahi trace.
extends: _runner.yaml

variants:
  netem:
    network: {netem: "tc qdisc add dev eth0 root netem delay 60ms 10ms loss gemodel 2% 15% rate 1mbit"}
    expect: [link.up.loss_run_mean > 3, link.up.reordered == 0]
  unreal-ini:
    network: {unreal_ini: {file: samples/DefaultEngine.ini, profile: Hotel}}
    expect: [link.up.delay_min_ms >= 70, link.down.delay_max_ms <= 60]
  ping:                                         # one probe in ten timed out, and the slowest took 180 ms
    network: {ping: {file: samples/ping.txt, timeouts: blackout}}
    expect: [link.up.loss_percent > 9.5, link.up.loss_percent < 10.5, link.up.delay_max_ms == 90]
  mahimahi:                                     # its longest gap is 300 ms
    network: {delay: 20ms, up: {mahimahi: samples/tunnel.up}}
    expect: [link.up.lost == 0, link.up.delay_max_ms > 300, link.up.delay_max_ms <= 320]
