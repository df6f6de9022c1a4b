@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.MemberNames
@import dev.sepia.api.console.Words
@import dev.sepia.api.console.capsule.AccessPicture
@import dev.sepia.core.capsule.Capsule
@import dev.sepia.core.capsule.CapsuleStatus
@import dev.sepia.core.output.OutputValues
@import dev.sepia.core.ownership.OwnershipProof
@import dev.sepia.core.source.ModulePath
@import dev.sepia.core.source.SnapshotId
@import dev.sepia.core.source.Source
@import dev.sepia.core.supervision.RunReport
@import java.util.List
@import java.util.Map
@import java.util.TreeMap
@param Frame frame
@param Capsule capsule
@param Source source
@param Map<SnapshotId, String> commits
@param OutputValues outputs
@param List<RunReport> runs
@param AccessPicture picture
@param MemberNames names
@template.console.capsule.capsule(frame = frame, capsule = capsule, tab = "", content = @`
  @if(capsule.deployment().applyingRunId() != null)
    <p class="notice busy"><a href="${frame.url("/runs/" + capsule.deployment().applyingRunId())}">An apply</a> has this Capsule. Nothing else can change it meanwhile.</p>
  @elseif(capsule.status() == CapsuleStatus.ERROR)
    <p class="notice bad">An apply stopped part of the way. The resources and Outputs are uncertain until another succeeds.</p>
  @elseif(capsule.status() == CapsuleStatus.DESTROYED)
    <p class="notice idle">This Capsule is destroyed. Its Runs and state history stay.</p>
  @endif
  @for(RunReport report : runs)
    @if(report.run().awaitsApproval())
      <p class="notice"><a href="${frame.url("/runs/" + report.run().id())}">A plan</a> waits for approval.</p>
    @endif
  @endfor
  @for(var stale : capsule.deployment().staleness().reasons().entrySet())
    <p class="notice"><strong>${Words.label(stale.getKey())}:</strong> @template.console.capsule.reason(frame = frame, reason = stale.getValue())</p>
  @endfor
  <div class="columns">
    <section class="card">
      <header><h2>Module</h2>@template.console.capsule.badge(capsule = capsule)</header>
      <dl class="facts">
        <dt>Repository</dt><dd><code>${source.url().value()}</code></dd>
        @if(!capsule.origin().path().equals(ModulePath.ROOT))
          <dt>Directory</dt><dd><code>${capsule.origin().path().value()}</code></dd>
        @endif
        <dt>Revision</dt><dd>@template.console.capsule.revision(capsule = capsule, commits = commits)</dd>
        <dt>Environment</dt><dd>${capsule.environment()}</dd>
        <dt>Installed</dt><dd>@template.ui.time(at = capsule.createdAt()) by ${names.of(capsule.createdBy())}</dd>
        <dt>Ownership proof</dt><dd><code>${OwnershipProof.of(capsule.id())}</code></dd>
      </dl>
    </section>
    <section class="card">
      <h2>Outputs</h2>
      @if(outputs.workspaceOutputs().isEmpty() && outputs.withheld().isEmpty())
        <p class="quiet">${capsule.status() == CapsuleStatus.PENDING ? "They appear after the first apply." : "None."}</p>
      @else
        <dl class="facts outputs" tabindex="0">
          @for(var output : new TreeMap<>(outputs.workspaceOutputs()).entrySet())
            <dt>${output.getKey()}</dt>
            <dd><code>${Words.visible(output.getValue().isString() ? output.getValue().stringValue() : output.getValue().toString())}</code></dd>
          @endfor
          @for(var output : new TreeMap<>(outputs.withheld()).entrySet())
            <dt>${output.getKey()}</dt>
            <dd class="quiet">Withheld: it ${output.getValue().explanation()}.</dd>
          @endfor
        </dl>
      @endif
    </section>
  </div>
  @template.console.capsule.picture(frame = frame, capsule = capsule, picture = picture, names = names)
  @if(!runs.isEmpty())
    <section class="card">
      <h2>Latest Runs</h2>
      @template.console.run.table(frame = frame, runs = runs, names = names)
    </section>
  @endif
  @if(capsule.isIdle() && frame.may(capsule.removalBy(frame.seat().caller().principalId())))
    <section class="card spread">
      @if(capsule.mayHaveResources())
        <span class="quiet">Destroying removes its resources and retires its Interfaces. You review the plan first.</span>
        @template.ui.button(frame = frame, path = "/capsules/" + capsule.id() + "/destroy", label = "Plan its destruction", kind = "danger")
      @else
        <span class="quiet">It was never applied, so it has no resources.</span>
        @template.ui.button(frame = frame, path = "/capsules/" + capsule.id() + "/destroy", label = "Delete", kind = "danger", confirm = "Delete this Capsule and its variables?")
      @endif
    </section>
  @endif
`)
