@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.MemberNames
@import dev.sepia.core.capsule.Capsule
@import dev.sepia.core.storage.Page
@import dev.sepia.core.supervision.RunReport
@param Frame frame
@param Capsule capsule
@param Page<RunReport> runs
@param MemberNames names
@template.console.capsule.capsule(frame = frame, capsule = capsule, tab = "runs", content = @`
  @if(runs.items().isEmpty())
    @template.ui.empty(title = "No Runs yet", content = @`<p>This Capsule has not been planned.</p>`)
  @else
    @template.console.run.table(frame = frame, runs = runs.items(), names = names)
  @endif
  @template.ui.pager(frame = frame, page = runs)
`)
