@import dev.sepia.api.console.run.Standing
@param Standing standing
<span class="badge ${standing.tone()}">${standing.label()}</span>
