@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.MemberNames
@import dev.sepia.api.console.Section
@import dev.sepia.api.console.run.DiffPage
@import dev.sepia.api.console.run.Progress
@import dev.sepia.api.console.run.Standing
@import dev.sepia.core.run.Run
@import dev.sepia.core.run.RunLogs
@import dev.sepia.core.supervision.RunReport
@param Frame frame
@param Progress progress
@param RunReport report
@param MemberNames names
@param RunLogs.Tail log
@param RunLogs.Tail planLog = null
@param DiffPage diff = null
@param String workflowUrl = null
!{Run run = progress.latest();}
@template.console.page(frame = frame, section = Section.CAPSULES, title = Standing.kind(run.type()) + " of " + report.context().capsuleName(), trail = @`
  <a href="${frame.url("/capsules")}">Capsules</a>
  <a href="${frame.url("/capsules/" + run.capsuleId())}">${report.context().capsuleName()}</a>
`, actions = @`
  @if(workflowUrl != null)
    <a class="button plain" href="${workflowUrl}" target="_blank" rel="noopener noreferrer">Workflow in Temporal</a>
  @endif
`, content = @`
  <div class="run">
    @template.console.run.status(frame = frame, progress = progress, report = report)
    <aside>
      <section class="card" aria-label="Steps">
        <ol class="steps" id="steps">@template.console.run.steps(progress = progress)</ol>
      </section>
      @template.console.run.facts(progress = progress, report = report, names = names)
    </aside>
    <div>
      @if(report.recovery() != null)
        @template.console.run.recovery(frame = frame, run = run, recovery = report.recovery(), remedies = progress.remedies())
      @endif
      @if(planLog != null)
        @template.console.run.log(frame = frame, run = run, log = log, latest = true)
      @endif
      @if(diff != null)
        @template.console.run.diff(frame = frame, run = run, diff = diff)
        @if(report.accessChanges() != null && !report.accessChanges().isEmpty())
          @template.console.run.access(changes = report.accessChanges(), names = names)
        @endif
        @if(report.plan().review() != null)
          @template.console.run.review(frame = frame, run = run, report = report, names = names)
        @endif
      @endif
      @template.console.run.log(frame = frame, run = progress.plan(), log = planLog == null ? log : planLog, latest = planLog == null)
    </div>
  </div>
  @template.console.run.watch(seat = frame.seat(), progress = progress, from = log.next())
`)
