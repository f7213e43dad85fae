network: {rtt: 200ms}

level:
  floor: false
  shapes:
    # The banner would cut the yard in two.
    - {type: mesh, file: courtyard.obj, up_axis: y, scale: 100, nodes: [UCX_*]}

expect: [corrections.detected == 0, desync.max_cm < 0.02]
