@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.MemberNames
@import dev.sepia.core.storage.Page
@import dev.sepia.core.supervision.RunReport
@param Frame frame
@param Page<RunReport> runs
@param MemberNames names
@template.console.capsule.section(frame = frame, runs = true, content = @`
  @if(runs.items().isEmpty())
    @template.ui.empty(title = "No Runs yet", content = @`<p>Every plan, apply and drift check of this Workspace is listed here.</p>`)
  @else
    @template.console.run.table(frame = frame, runs = runs.items(), names = names, named = true)
  @endif
  @template.ui.pager(frame = frame, page = runs)
`)
