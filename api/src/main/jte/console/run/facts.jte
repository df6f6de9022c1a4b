@import dev.sepia.api.console.MemberNames
@import dev.sepia.api.console.Words
@import dev.sepia.api.console.run.Progress
@import dev.sepia.core.supervision.RunReport
@param Progress progress
@param RunReport report
@param MemberNames names
<dl class="card about">
  <dt>Asked for</dt>
  <dd>@template.ui.time(at = progress.plan().createdAt()) by ${names.of(progress.plan().createdBy())}</dd>
  @if(progress.latest().type().isApply())
    <dt>Apply started</dt>
    <dd>@template.ui.time(at = progress.latest().createdAt()) by ${names.of(progress.latest().createdBy())}</dd>
  @endif
  @if(report.plan() != null)
    @if(progress.latest().isOnOffer())
      <dt>Expires</dt>
      <dd>@template.ui.time(at = report.plan().expiresAt())</dd>
    @endif
    <dt>Planned with</dt>
    <dd>OpenTofu ${report.plan().effect().openTofuVersion()}</dd>
    @for(var provider : report.plan().effect().providers().entrySet())
      <dd>${Words.provider(provider.getKey())} ${provider.getValue()}</dd>
    @endfor
  @endif
  <dt>Run</dt>
  <dd><code>${progress.latest().id().value()}</code></dd>
</dl>
