@import dev.sepia.api.console.Frame
@import dev.sepia.core.interfaces.Deployments
@param Frame frame
@param Deployments.Deployed apply
<dl class="facts">
  <dt>Capsule</dt><dd><a href="${frame.url("/capsules/" + apply.capsuleId())}">${apply.capsule()}</a></dd>
  <dt>Run</dt><dd><a href="${frame.url("/runs/" + apply.runId())}"><code>${apply.runId().value()}</code></a> @template.ui.standing(apply.status().wireName())</dd>
  <dt>Source</dt><dd><code>${apply.sourceUrl()}</code> ${apply.ref()}</dd>
  <dt>Commit</dt><dd><code>${apply.commit()}</code></dd>
  <dt>Approved by</dt>
  <dd>${apply.approvers().isEmpty() ? "The Workspace's policy" : String.join(", ", apply.approvers().stream().map(Deployments.Approver::name).toList())}</dd>
</dl>
