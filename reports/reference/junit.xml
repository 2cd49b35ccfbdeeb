<?xml version='1.0' encoding='utf-8'?>
<testsuites name="ossicle" tests="9" failures="0" errors="0" time="129.964">
  <testsuite name="ossicle" tests="9" failures="0" errors="0" time="129.964" skipped="0" timestamp="2027-01-02T10:39:49+00:00">
    <properties>
      <property name="accuracy.expected" value="4074" />
      <property name="accuracy.misses" value="221" />
      <property name="accuracy.false_accepts" value="108" />
      <property name="accuracy.miss_rate" value="0.05424644084437899" />
      <property name="accuracy.miss_rate_interval.low" value="0.04770172041028588" />
      <property name="accuracy.miss_rate_interval.high" value="0.06163098987846351" />
      <property name="accuracy.false_accepts_per_hour" value="79.50920245398773" />
      <property name="accuracy.false_accepts_per_hour_interval.low" value="65.22293985922865" />
      <property name="accuracy.false_accepts_per_hour_interval.high" value="95.99463334255054" />
      <property name="accuracy.clips" value="4890" />
      <property name="accuracy.clips_right" value="4646" />
      <property name="accuracy.clip_accuracy" value="0.9501022494887525" />
      <property name="accuracy.clip_accuracy_interval.low" value="0.9436384489941912" />
      <property name="accuracy.clip_accuracy_interval.high" value="0.9558594274778396" />
      <property name="cost.instructions_per_second" value="4220776.7" />
      <property name="cost.cycles_per_second" value="6104285.1" />
      <property name="cost.worst_step_cycles" value="550208" />
      <property name="cost.step_budget_cycles" value="4800000" />
      <property name="cost.missed_deadlines" value="0" />
      <property name="cost.cycles_with_waits_per_second" value="13430847.7" />
      <property name="cost.load" value="0.11192373083333333" />
      <property name="cost.lowest_clock_hz" value="13755200.0" />
      <property name="memory.flash_bytes" value="126904" />
      <property name="memory.ram_bytes" value="14800" />
      <property name="memory.stack_bytes" value="600" />
      <property name="memory.stack_bound_bytes" value="736" />
      <property name="run.audio_seconds" value="4890.0" />
      <property name="run.stream_seconds" value="129.96415890100252" />
      <property name="run.jobs" value="1" />
      <property name="run.resumed_clips" value="0" />
      <property name="run.link_retries" value="0" />
      <property name="latency.hits" value="3853" />
      <property name="latency.total.p50_ms" value="273.14" />
      <property name="latency.total.p90_ms" value="343.139" />
      <property name="latency.total.p95_ms" value="363.138" />
      <property name="latency.total.p99_ms" value="443.139" />
      <property name="latency.total.max_ms" value="683.14" />
      <property name="latency.look_ahead.p50_ms" value="260.0" />
      <property name="latency.look_ahead.p90_ms" value="330.0" />
      <property name="latency.look_ahead.p95_ms" value="350.0" />
      <property name="latency.look_ahead.p99_ms" value="430.0" />
      <property name="latency.look_ahead.max_ms" value="670.0" />
      <property name="latency.link.p50_ms" value="8.613" />
      <property name="latency.link.p90_ms" value="8.613" />
      <property name="latency.link.p95_ms" value="8.613" />
      <property name="latency.link.p99_ms" value="8.613" />
      <property name="latency.link.max_ms" value="8.613" />
      <property name="latency.compute.p50_ms" value="4.377" />
      <property name="latency.compute.p90_ms" value="4.526" />
      <property name="latency.compute.p95_ms" value="4.527" />
      <property name="latency.compute.p99_ms" value="4.527" />
      <property name="latency.compute.max_ms" value="4.527" />
      <property name="keywords.yes.expected" value="419" />
      <property name="keywords.yes.misses" value="18" />
      <property name="keywords.yes.false_accepts" value="3" />
      <property name="keywords.yes.miss_rate" value="0.04295942720763723" />
      <property name="keywords.yes.miss_rate_interval.low" value="0.027344060030258632" />
      <property name="keywords.yes.miss_rate_interval.high" value="0.06687910089585312" />
      <property name="keywords.yes.false_accepts_per_hour" value="2.2085889570552144" />
      <property name="keywords.yes.false_accepts_per_hour_interval.low" value="0.4554641395551304" />
      <property name="keywords.yes.false_accepts_per_hour_interval.high" value="6.454434161772793" />
      <property name="keywords.no.expected" value="405" />
      <property name="keywords.no.misses" value="13" />
      <property name="keywords.no.false_accepts" value="15" />
      <property name="keywords.no.miss_rate" value="0.03209876543209877" />
      <property name="keywords.no.miss_rate_interval.low" value="0.018852982002325148" />
      <property name="keywords.no.miss_rate_interval.high" value="0.054137313323329946" />
      <property name="keywords.no.false_accepts_per_hour" value="11.042944785276074" />
      <property name="keywords.no.false_accepts_per_hour_interval.low" value="6.180652367692945" />
      <property name="keywords.no.false_accepts_per_hour_interval.high" value="18.21365806489811" />
      <property name="keywords.up.expected" value="425" />
      <property name="keywords.up.misses" value="26" />
      <property name="keywords.up.false_accepts" value="33" />
      <property name="keywords.up.miss_rate" value="0.0611764705882353" />
      <property name="keywords.up.miss_rate_interval.low" value="0.04208711702475338" />
      <property name="keywords.up.miss_rate_interval.high" value="0.08812757577630433" />
      <property name="keywords.up.false_accepts_per_hour" value="24.29447852760736" />
      <property name="keywords.up.false_accepts_per_hour_interval.low" value="16.723201157835963" />
      <property name="keywords.up.false_accepts_per_hour_interval.high" value="34.118480443562525" />
      <property name="keywords.down.expected" value="406" />
      <property name="keywords.down.misses" value="34" />
      <property name="keywords.down.false_accepts" value="6" />
      <property name="keywords.down.miss_rate" value="0.08374384236453201" />
      <property name="keywords.down.miss_rate_interval.low" value="0.06054518603022013" />
      <property name="keywords.down.miss_rate_interval.high" value="0.11474566674835346" />
      <property name="keywords.down.false_accepts_per_hour" value="4.417177914110429" />
      <property name="keywords.down.false_accepts_per_hour_interval.low" value="1.6210264442884372" />
      <property name="keywords.down.false_accepts_per_hour_interval.high" value="9.614336703694063" />
      <property name="keywords.left.expected" value="412" />
      <property name="keywords.left.misses" value="12" />
      <property name="keywords.left.false_accepts" value="6" />
      <property name="keywords.left.miss_rate" value="0.02912621359223301" />
      <property name="keywords.left.miss_rate_interval.low" value="0.016738476724713867" />
      <property name="keywords.left.miss_rate_interval.high" value="0.05021362300014552" />
      <property name="keywords.left.false_accepts_per_hour" value="4.417177914110429" />
      <property name="keywords.left.false_accepts_per_hour_interval.low" value="1.6210264442884372" />
      <property name="keywords.left.false_accepts_per_hour_interval.high" value="9.614336703694063" />
      <property name="keywords.right.expected" value="396" />
      <property name="keywords.right.misses" value="12" />
      <property name="keywords.right.false_accepts" value="2" />
      <property name="keywords.right.miss_rate" value="0.030303030303030304" />
      <property name="keywords.right.miss_rate_interval.low" value="0.01741803049102486" />
      <property name="keywords.right.miss_rate_interval.high" value="0.052213215110195825" />
      <property name="keywords.right.false_accepts_per_hour" value="1.4723926380368098" />
      <property name="keywords.right.false_accepts_per_hour_interval.low" value="0.1783135792965175" />
      <property name="keywords.right.false_accepts_per_hour_interval.high" value="5.31878846703654" />
      <property name="keywords.on.expected" value="396" />
      <property name="keywords.on.misses" value="33" />
      <property name="keywords.on.false_accepts" value="14" />
      <property name="keywords.on.miss_rate" value="0.08333333333333333" />
      <property name="keywords.on.miss_rate_interval.low" value="0.05995163226512111" />
      <property name="keywords.on.miss_rate_interval.high" value="0.11472124689725209" />
      <property name="keywords.on.false_accepts_per_hour" value="10.306748466257668" />
      <property name="keywords.on.false_accepts_per_hour_interval.low" value="5.63479529543656" />
      <property name="keywords.on.false_accepts_per_hour_interval.high" value="17.29297260503151" />
      <property name="keywords.off.expected" value="402" />
      <property name="keywords.off.misses" value="44" />
      <property name="keywords.off.false_accepts" value="12" />
      <property name="keywords.off.miss_rate" value="0.10945273631840796" />
      <property name="keywords.off.miss_rate_interval.low" value="0.08255062842685693" />
      <property name="keywords.off.miss_rate_interval.high" value="0.14374822996865963" />
      <property name="keywords.off.false_accepts_per_hour" value="8.834355828220858" />
      <property name="keywords.off.false_accepts_per_hour_interval.low" value="4.5648405708388715" />
      <property name="keywords.off.false_accepts_per_hour_interval.high" value="15.43184175325789" />
      <property name="keywords.stop.expected" value="411" />
      <property name="keywords.stop.misses" value="9" />
      <property name="keywords.stop.false_accepts" value="3" />
      <property name="keywords.stop.miss_rate" value="0.021897810218978103" />
      <property name="keywords.stop.miss_rate_interval.low" value="0.011562431611374135" />
      <property name="keywords.stop.miss_rate_interval.high" value="0.04108770341318377" />
      <property name="keywords.stop.false_accepts_per_hour" value="2.2085889570552144" />
      <property name="keywords.stop.false_accepts_per_hour_interval.low" value="0.4554641395551304" />
      <property name="keywords.stop.false_accepts_per_hour_interval.high" value="6.454434161772793" />
      <property name="keywords.go.expected" value="402" />
      <property name="keywords.go.misses" value="20" />
      <property name="keywords.go.false_accepts" value="14" />
      <property name="keywords.go.miss_rate" value="0.04975124378109453" />
      <property name="keywords.go.miss_rate_interval.low" value="0.03243409986117591" />
      <property name="keywords.go.miss_rate_interval.high" value="0.07559197255658522" />
      <property name="keywords.go.false_accepts_per_hour" value="10.306748466257668" />
      <property name="keywords.go.false_accepts_per_hour_interval.low" value="5.63479529543656" />
      <property name="keywords.go.false_accepts_per_hour_interval.high" value="17.29297260503151" />
      <property name="stages.framing.instructions_per_second" value="43150.0" />
      <property name="stages.framing.cycles_per_second" value="66550.0" />
      <property name="stages.fft.instructions_per_second" value="648900.0" />
      <property name="stages.fft.cycles_per_second" value="1040400.0" />
      <property name="stages.filter_bank.instructions_per_second" value="213294.0" />
      <property name="stages.filter_bank.cycles_per_second" value="283094.0" />
      <property name="stages.network.instructions_per_second" value="3091675.0" />
      <property name="stages.network.cycles_per_second" value="4434925.0" />
      <property name="stages.softmax.instructions_per_second" value="34750.0" />
      <property name="stages.softmax.cycles_per_second" value="41800.0" />
      <property name="stages.decoder.instructions_per_second" value="88123.0" />
      <property name="stages.decoder.cycles_per_second" value="96583.0" />
      <property name="stages.protocol.instructions_per_second" value="145277.0" />
      <property name="stages.protocol.cycles_per_second" value="195053.0" />
    </properties>
    <testcase classname="ossicle" name="run" time="129.964">
      <system-out>Model small on renode (sam4s): 4,890 clips, 81.5 min of audio, 10 keywords at sensitivity 0.5
  Clips right                  95%  4646 of 4890; 95%: 94.4% to 95.6%
  Misses                     5.42%  221 of 4074; 95%: 4.77% to 6.16%
  False accepts an hour       79.5  108 heard; 95%: 65.2 to 96
  Median latency            273 ms  95th percentile 363 ms
  Cycles a second            6.1 M  modelled; 4.22 M instructions
  Worst step                 11.5%  of its deadline, modelled; 0 missed
  Flash                  126,904 B  with the model
  RAM                     14,800 B  stack 600 B, at worst 736 B
No sensitivity reaches a false-accept rate of 1 an hour on this audio.

Pass: 8 of 8 limits met</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="min accuracy.clip_accuracy" time="0">
      <system-out>accuracy.clip_accuracy is 95% and must be at least 94%: 1.01 points to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max cost.instructions_per_second" time="0">
      <system-out>cost.instructions_per_second is 4.22 M and must be at most 5 M: 779,223 to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max cost.worst_step_cycles" time="0">
      <system-out>cost.worst_step_cycles is 550,208 and must be at most 2,400,000: 1,849,792 to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max cost.missed_deadlines" time="0">
      <system-out>cost.missed_deadlines is 0 and must be at most 0: at the limit</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max memory.flash_bytes" time="0">
      <system-out>memory.flash_bytes is 126,904 B and must be at most 131,072 B: 4,168 B to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max memory.ram_bytes" time="0">
      <system-out>memory.ram_bytes is 14,800 B and must be at most 16,384 B: 1,584 B to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max memory.stack_bound_bytes" time="0">
      <system-out>memory.stack_bound_bytes is 736 B and must be at most 1,280 B: 544 B to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max latency.total.p95_ms" time="0">
      <system-out>latency.total.p95_ms is 363 ms and must be at most 400 ms: 36.9 ms to spare</system-out>
    </testcase>
  </testsuite>
</testsuites>
