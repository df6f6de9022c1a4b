@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Words
@import dev.sepia.api.console.run.Progress
@import dev.sepia.api.console.run.Standing
@import dev.sepia.core.access.Action
@import dev.sepia.core.diff.PlanDiff
@import dev.sepia.core.run.Run
@import dev.sepia.core.run.RunStatus
@import dev.sepia.core.run.RunType
@import dev.sepia.core.run.StepName
@import dev.sepia.core.supervision.Remedies
@import dev.sepia.core.supervision.RunReport
@param Frame frame
@param Progress progress
@param RunReport report
!{Run run = progress.latest();}
!{Remedies remedies = progress.remedies();}
!{String path = "/runs/" + run.id();}
!{boolean needsOtherIds = run.failedForItsImports() && report.recovery() != null;}
!{boolean admin = frame.may(Action.ADMINISTER);}
<section class="card status" aria-label="Status">
  <header>
    <div class="actions">
      <span id="standing" role="status">@template.console.run.badge(standing = Standing.of(report))</span>
      <span class="quiet">@template.console.run.revision(ref = report.context().ref(), commit = report.context().commit())</span>
    </div>
    <div class="actions">
      @if(run.awaitsApproval() && admin)
        <a href="#review">Go to the decision</a>
      @endif
      @if(run.canApply() && admin)
        @template.ui.button(frame = frame, path = path + "/apply", label = "Apply", kind = "")
      @endif
      @if(remedies.canResolve() && admin)
        @template.ui.button(frame = frame, path = path + "/resolve", label = "Give the worker up", kind = "danger", confirm = "Is the worker's machine off for good? Its last saved state becomes the Capsule's.")
      @elseif(remedies.canRetry() && !run.failedForItsVariables() && !needsOtherIds && admin)
        @template.ui.button(frame = frame, path = path + "/retry", label = run.failedStep().orElseThrow().name() == StepName.APPLY ? "Retry with a new plan" : "Retry", kind = report.recovery() == null ? "" : "plain")
      @endif
      @if(remedies.canRetry() && run.failedToPlan() && !needsOtherIds && frame.may(Action.PLAN))
        @template.form(csrf = frame.csrf(), action = frame.url("/capsules/" + run.capsuleId() + "/update"), content = @`
          <button class="${run.failedForItsVariables() ? null : "plain"}" name="ref" value="${report.context().ref()}">${run.failedForItsVariables() ? "Change the variables" : "Change ref or variables"}</button>
        `)
      @endif
      @if(run.canCancel() && run.type().isApply() && admin)
        @template.ui.button(frame = frame, path = path + "/cancel", label = "Cancel", confirm = "OpenTofu finishes what it has begun, and starts nothing new. Stop the apply?")
        @template.ui.button(frame = frame, path = path + "/cancel?force=true", label = "Kill", kind = "danger", confirm = "Resources that are being changed may be left out of the state. Kill OpenTofu now?")
      @elseif(run.canCancel() && !run.type().isApply() && frame.may(Action.PLAN) && !(run.awaitsApproval() && admin))
        @template.ui.button(frame = frame, path = path + "/cancel", label = "Cancel")
      @endif
    </div>
  </header>
  @if(report.plan() != null && run.type() != RunType.DRIFT_CHECK)
    !{PlanDiff.Summary summary = report.plan().effect().summary();}
    !{boolean done = run.type().isApply() && run.status() == RunStatus.SUCCEEDED;}
    <p class="totals">
      @if(summary.imports() > 0)<span class="good"><b>${summary.imports()}</b> ${done ? "imported" : "to import"}</span>@endif
      <span class="${summary.add() > 0 ? "good" : "idle"}"><b>${summary.add()}</b> ${done ? "added" : "to add"}</span>
      <span class="${summary.change() > 0 ? "warn" : "idle"}"><b>${summary.change()}</b> ${done ? "changed" : "to change"}</span>
      <span class="${summary.destroy() > 0 ? "bad" : "idle"}"><b>${summary.destroy()}</b> ${done ? "destroyed" : "to destroy"}</span>
    </p>
  @endif
  @if(run.failure() != null)
    <div class="notice ${run.failedStep().isPresent() ? "bad" : "idle"} failure">${Words.visible(run.failure().message())}</div>
  @elseif(remedies.canResolve())
    <p class="notice">Its worker has fallen silent, and OpenTofu may still be running there. Start that worker again with its directory. If it is gone for good, an admin can give it up.</p>
  @endif
  @if(remedies.obstacleToRetry() != null && !remedies.canResolve())
    <p class="quiet">@template.console.capsule.reason(frame = frame, reason = remedies.obstacleToRetry(), showIds = true)</p>
  @elseif(run.failedForItsVariables())
    <p class="quiet">A retry would get the same variables. If this was an update, give its other changes again too: they are kept only once applied.</p>
  @endif
</section>
