@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.MemberNames
@import dev.sepia.api.console.Words
@import dev.sepia.core.access.Action
@import dev.sepia.core.access.PrincipalId
@import dev.sepia.core.plan.Review
@import dev.sepia.core.policy.PolicyVerdict
@import dev.sepia.core.policy.Rule
@import dev.sepia.core.run.Run
@import dev.sepia.core.supervision.RunReport
@import java.util.stream.Collectors
@param Frame frame
@param Run run
@param RunReport report
@param MemberNames names
!{Review review = report.plan().review();}
!{PrincipalId me = frame.seat().caller().principalId();}
!{boolean destructive = report.plan().effect().destructive();}
<section class="card ${run.awaitsApproval() ? "decision" : ""}" id="review">
  <h2>Review</h2>
  @template.console.run.powers(report = report)
  @for(PolicyVerdict.Finding finding : review.policy().findings())
    <p class="notice ${finding.result() == Rule.Result.DENY ? "bad" : finding.result() == Rule.Result.WARN ? "warn" : "good"}">
      Policy <strong>${finding.rule()}</strong> ${finding.result() == Rule.Result.DENY ? "denies" : finding.result() == Rule.Result.WARN ? "warns" : "approves"}${finding.message().isEmpty() ? "." : ": " + finding.message()}
    </p>
  @endfor
  <p class="quiet">
    ${review.policy().findings().isEmpty() ? "Policy has no objection." : ""}
    @if(!review.approvers().isEmpty())
      Approved by ${review.approvers().stream().map(person -> names.of(person)).collect(Collectors.joining(", "))}.
    @elseif(run.canApply() || run.type().isApply())
      Approved by policy.
    @endif
    @if(run.awaitsApproval())
      It needs ${Words.count(review.policy().approvalsNeeded() - review.approvers().size(), review.approvers().isEmpty() ? "approval" : "more approval")}, which only admins give.
    @endif
  </p>
  @if(run.awaitsApproval() && frame.may(Action.ADMINISTER))
    @if(destructive)
      <p class="notice bad">This plan destroys or forgets resources.</p>
    @endif
    @template.form(csrf = frame.csrf(), action = frame.url("/runs/" + run.id() + "/approve"), content = @`
      <input type="hidden" name="planDigest" value="${report.plan().digest()}">
      <%-- Enter in a field presses the form's first button, and must not decide anything. --%>
      <button disabled hidden></button>
      <label><span class="unseen">Reason</span><input name="reason" placeholder="A reason, if you want one on record" autocomplete="off"></label>
      <div class="actions">
        @if(review.isCompletedBy(me))
          <button name="apply" value="true" data-confirm="${destructive ? "Destroy what this plan lists? That cannot be undone." : null}">Approve and apply</button>
          <button class="plain">Approve only</button>
        @elseif(!review.approvers().contains(me))
          <button>Approve</button>
        @endif
        <button class="danger" formaction="${frame.url("/runs/" + run.id() + "/reject")}">Reject</button>
      </div>
    `)
  @endif
</section>
