@import dev.sepia.core.diff.PlanDiff
@param PlanDiff.Summary summary
<span class="counts" title="${summary.add()} to add, ${summary.change()} to change, ${summary.destroy()} to destroy">
  <b class="${summary.add() > 0 ? "good" : "idle"}">+${summary.add()}</b>
  <b class="${summary.change() > 0 ? "warn" : "idle"}">~${summary.change()}</b>
  <b class="${summary.destroy() > 0 ? "bad" : "idle"}">−${summary.destroy()}</b>
</span>
