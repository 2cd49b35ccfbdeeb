<?xml version='1.0' encoding='utf-8'?>
<testsuites name="ossicle" tests="9" failures="0" errors="0" time="416.478">
  <testsuite name="ossicle" tests="9" failures="0" errors="0" time="416.478" skipped="0" timestamp="2027-01-02T16:47:14+00:00">
    <properties>
      <property name="accuracy.expected" value="4074" />
      <property name="accuracy.misses" value="197" />
      <property name="accuracy.false_accepts" value="118" />
      <property name="accuracy.miss_rate" value="0.04835542464408444" />
      <property name="accuracy.miss_rate_interval.low" value="0.042183109135215155" />
      <property name="accuracy.miss_rate_interval.high" value="0.05537866780933268" />
      <property name="accuracy.false_accepts_per_hour" value="86.87116564417178" />
      <property name="accuracy.false_accepts_per_hour_interval.low" value="71.90555995604524" />
      <property name="accuracy.false_accepts_per_hour_interval.high" value="104.0330243365821" />
      <property name="accuracy.clips" value="4890" />
      <property name="accuracy.clips_right" value="4667" />
      <property name="accuracy.clip_accuracy" value="0.9543967280163599" />
      <property name="accuracy.clip_accuracy_interval.low" value="0.9481841581135393" />
      <property name="accuracy.clip_accuracy_interval.high" value="0.9598959334452306" />
      <property name="cost.instructions_per_second" value="4234673.5" />
      <property name="cost.cycles_per_second" value="6120937.2" />
      <property name="cost.worst_step_cycles" value="549422" />
      <property name="cost.step_budget_cycles" value="4800000" />
      <property name="cost.missed_deadlines" value="0" />
      <property name="cost.cycles_with_waits_per_second" value="13399717.0" />
      <property name="cost.load" value="0.11166430833333334" />
      <property name="cost.lowest_clock_hz" value="13735550.0" />
      <property name="memory.flash_bytes" value="127148" />
      <property name="memory.ram_bytes" value="14800" />
      <property name="memory.stack_bytes" value="600" />
      <property name="memory.stack_bound_bytes" value="736" />
      <property name="run.audio_seconds" value="4890.0" />
      <property name="run.stream_seconds" value="416.4781245819977" />
      <property name="run.jobs" value="1" />
      <property name="run.resumed_clips" value="0" />
      <property name="run.link_retries" value="0" />
      <property name="latency.hits" value="3877" />
      <property name="latency.total.p50_ms" value="272.965" />
      <property name="latency.total.p90_ms" value="343.122" />
      <property name="latency.total.p95_ms" value="363.126" />
      <property name="latency.total.p99_ms" value="413.129" />
      <property name="latency.total.max_ms" value="603.132" />
      <property name="latency.look_ahead.p50_ms" value="260.0" />
      <property name="latency.look_ahead.p90_ms" value="330.0" />
      <property name="latency.look_ahead.p95_ms" value="350.0" />
      <property name="latency.look_ahead.p99_ms" value="400.0" />
      <property name="latency.look_ahead.max_ms" value="590.0" />
      <property name="latency.link.p50_ms" value="8.613" />
      <property name="latency.link.p90_ms" value="8.613" />
      <property name="latency.link.p95_ms" value="8.613" />
      <property name="latency.link.p99_ms" value="8.613" />
      <property name="latency.link.max_ms" value="8.613" />
      <property name="latency.compute.p50_ms" value="4.484" />
      <property name="latency.compute.p90_ms" value="4.519" />
      <property name="latency.compute.p95_ms" value="4.519" />
      <property name="latency.compute.p99_ms" value="4.52" />
      <property name="latency.compute.max_ms" value="4.521" />
      <property name="keywords.yes.expected" value="419" />
      <property name="keywords.yes.misses" value="17" />
      <property name="keywords.yes.false_accepts" value="2" />
      <property name="keywords.yes.miss_rate" value="0.0405727923627685" />
      <property name="keywords.yes.miss_rate_interval.low" value="0.02548359864297257" />
      <property name="keywords.yes.miss_rate_interval.high" value="0.0640096571182625" />
      <property name="keywords.yes.false_accepts_per_hour" value="1.4723926380368098" />
      <property name="keywords.yes.false_accepts_per_hour_interval.low" value="0.1783135792965175" />
      <property name="keywords.yes.false_accepts_per_hour_interval.high" value="5.31878846703654" />
      <property name="keywords.no.expected" value="405" />
      <property name="keywords.no.misses" value="7" />
      <property name="keywords.no.false_accepts" value="15" />
      <property name="keywords.no.miss_rate" value="0.01728395061728395" />
      <property name="keywords.no.miss_rate_interval.low" value="0.008397016036641588" />
      <property name="keywords.no.miss_rate_interval.high" value="0.03524204853415299" />
      <property name="keywords.no.false_accepts_per_hour" value="11.042944785276074" />
      <property name="keywords.no.false_accepts_per_hour_interval.low" value="6.180652367692945" />
      <property name="keywords.no.false_accepts_per_hour_interval.high" value="18.21365806489811" />
      <property name="keywords.up.expected" value="425" />
      <property name="keywords.up.misses" value="24" />
      <property name="keywords.up.false_accepts" value="41" />
      <property name="keywords.up.miss_rate" value="0.05647058823529412" />
      <property name="keywords.up.miss_rate_interval.low" value="0.03823845457166309" />
      <property name="keywords.up.miss_rate_interval.high" value="0.08264878185192606" />
      <property name="keywords.up.false_accepts_per_hour" value="30.1840490797546" />
      <property name="keywords.up.false_accepts_per_hour_interval.low" value="21.660594749783744" />
      <property name="keywords.up.false_accepts_per_hour_interval.high" value="40.94807084593819" />
      <property name="keywords.down.expected" value="406" />
      <property name="keywords.down.misses" value="27" />
      <property name="keywords.down.false_accepts" value="9" />
      <property name="keywords.down.miss_rate" value="0.0665024630541872" />
      <property name="keywords.down.miss_rate_interval.low" value="0.04610371112449775" />
      <property name="keywords.down.miss_rate_interval.high" value="0.09502759117744869" />
      <property name="keywords.down.false_accepts_per_hour" value="6.625766871165644" />
      <property name="keywords.down.false_accepts_per_hour_interval.low" value="3.0297225256771108" />
      <property name="keywords.down.false_accepts_per_hour_interval.high" value="12.577769412088522" />
      <property name="keywords.left.expected" value="412" />
      <property name="keywords.left.misses" value="10" />
      <property name="keywords.left.false_accepts" value="2" />
      <property name="keywords.left.miss_rate" value="0.024271844660194174" />
      <property name="keywords.left.miss_rate_interval.low" value="0.013236379337159723" />
      <property name="keywords.left.miss_rate_interval.high" value="0.044096669869399245" />
      <property name="keywords.left.false_accepts_per_hour" value="1.4723926380368098" />
      <property name="keywords.left.false_accepts_per_hour_interval.low" value="0.1783135792965175" />
      <property name="keywords.left.false_accepts_per_hour_interval.high" value="5.31878846703654" />
      <property name="keywords.right.expected" value="396" />
      <property name="keywords.right.misses" value="11" />
      <property name="keywords.right.false_accepts" value="2" />
      <property name="keywords.right.miss_rate" value="0.027777777777777776" />
      <property name="keywords.right.miss_rate_interval.low" value="0.015580127288127306" />
      <property name="keywords.right.miss_rate_interval.high" value="0.04904913576256231" />
      <property name="keywords.right.false_accepts_per_hour" value="1.4723926380368098" />
      <property name="keywords.right.false_accepts_per_hour_interval.low" value="0.1783135792965175" />
      <property name="keywords.right.false_accepts_per_hour_interval.high" value="5.31878846703654" />
      <property name="keywords.on.expected" value="396" />
      <property name="keywords.on.misses" value="32" />
      <property name="keywords.on.false_accepts" value="19" />
      <property name="keywords.on.miss_rate" value="0.08080808080808081" />
      <property name="keywords.on.miss_rate_interval.low" value="0.057819831952341326" />
      <property name="keywords.on.miss_rate_interval.high" value="0.11185106465950082" />
      <property name="keywords.on.false_accepts_per_hour" value="13.987730061349692" />
      <property name="keywords.on.false_accepts_per_hour_interval.low" value="8.42152723756918" />
      <property name="keywords.on.false_accepts_per_hour_interval.high" value="21.84357318153386" />
      <property name="keywords.off.expected" value="402" />
      <property name="keywords.off.misses" value="46" />
      <property name="keywords.off.false_accepts" value="10" />
      <property name="keywords.off.miss_rate" value="0.11442786069651742" />
      <property name="keywords.off.miss_rate_interval.low" value="0.08689269985582578" />
      <property name="keywords.off.miss_rate_interval.high" value="0.14926222403783707" />
      <property name="keywords.off.false_accepts_per_hour" value="7.361963190184048" />
      <property name="keywords.off.false_accepts_per_hour_interval.low" value="3.530347506354214" />
      <property name="keywords.off.false_accepts_per_hour_interval.high" value="13.538912423570894" />
      <property name="keywords.stop.expected" value="411" />
      <property name="keywords.stop.misses" value="7" />
      <property name="keywords.stop.false_accepts" value="2" />
      <property name="keywords.stop.miss_rate" value="0.0170316301703163" />
      <property name="keywords.stop.miss_rate_interval.low" value="0.008274076878523894" />
      <property name="keywords.stop.miss_rate_interval.high" value="0.03473382033457913" />
      <property name="keywords.stop.false_accepts_per_hour" value="1.4723926380368098" />
      <property name="keywords.stop.false_accepts_per_hour_interval.low" value="0.1783135792965175" />
      <property name="keywords.stop.false_accepts_per_hour_interval.high" value="5.31878846703654" />
      <property name="keywords.go.expected" value="402" />
      <property name="keywords.go.misses" value="16" />
      <property name="keywords.go.false_accepts" value="16" />
      <property name="keywords.go.miss_rate" value="0.03980099502487562" />
      <property name="keywords.go.miss_rate_interval.low" value="0.024645097225023824" />
      <property name="keywords.go.miss_rate_interval.high" value="0.06366884419644472" />
      <property name="keywords.go.false_accepts_per_hour" value="11.779141104294478" />
      <property name="keywords.go.false_accepts_per_hour_interval.low" value="6.732796898387852" />
      <property name="keywords.go.false_accepts_per_hour_interval.high" value="19.12858718838842" />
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
      <property name="stages.decoder.instructions_per_second" value="102300.0" />
      <property name="stages.decoder.cycles_per_second" value="113545.0" />
      <property name="stages.protocol.instructions_per_second" value="145277.0" />
      <property name="stages.protocol.cycles_per_second" value="195053.0" />
    </properties>
    <testcase classname="ossicle" name="run" time="416.478">
      <system-out>Model small on renode (sam4s): 4,890 clips, 81.5 min of audio, 10 keywords at sensitivity 0.5
  Clips right                95.4%  4667 of 4890; 95%: 94.8% to 96%
  Misses                     4.84%  197 of 4074; 95%: 4.22% to 5.54%
  False accepts an hour       86.9  118 heard; 95%: 71.9 to 104
  Median latency            273 ms  95th percentile 363 ms
  Cycles a second           6.12 M  modelled; 4.23 M instructions
  Worst step                 11.4%  of its deadline, modelled; 0 missed
  Flash                  127,148 B  with the model
  RAM                     14,800 B  stack 600 B, at worst 736 B
No sensitivity reaches a false-accept rate of 1 an hour on this audio.

Pass: 8 of 8 limits met</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="min accuracy.clip_accuracy" time="0">
      <system-out>accuracy.clip_accuracy is 95.4% and must be at least 94%: 1.44 points to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max cost.instructions_per_second" time="0">
      <system-out>cost.instructions_per_second is 4.23 M and must be at most 5 M: 765,326 to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max cost.worst_step_cycles" time="0">
      <system-out>cost.worst_step_cycles is 549,422 and must be at most 2,400,000: 1,850,578 to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max cost.missed_deadlines" time="0">
      <system-out>cost.missed_deadlines is 0 and must be at most 0: at the limit</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max memory.flash_bytes" time="0">
      <system-out>memory.flash_bytes is 127,148 B and must be at most 131,072 B: 3,924 B to spare</system-out>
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
