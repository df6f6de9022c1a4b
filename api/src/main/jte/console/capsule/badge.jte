@import dev.sepia.api.console.Words
@import dev.sepia.core.capsule.Capsule
@param Capsule capsule
!{String status = capsule.shownStatus();}
@if(capsule.deployment().applyingRunId() != null)
  <span class="badge busy">Applying</span>
@else
  <span class="badge ${status.equals("active") ? "good" : status.equals("stale") ? "warn" : status.equals("error") ? "bad" : "idle"}">${Words.label(status)}</span>
@endif
