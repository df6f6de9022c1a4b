@import dev.sepia.core.diff.PlanDiff
@param PlanDiff.Summary summary
<span class="counts" title="${summary.add()} to add, ${summary.change()} to change, ${summary.destroy()} to destroy">
  @if(summary.add() > 0)<b class="good">+${summary.add()}</b>@endif
  @if(summary.change() > 0)<b class="warn">~${summary.change()}</b>@endif
  @if(summary.destroy() > 0)<b class="bad">−${summary.destroy()}</b>@endif
  @if(summary.imports() > 0)<b class="good">${summary.imports()} to import</b>@endif
  @if(summary.add() + summary.change() + summary.destroy() + summary.imports() == 0)<b class="idle">±0</b>@endif
</span>
