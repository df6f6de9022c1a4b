@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.MemberNames
@import dev.sepia.api.console.Section
@import dev.sepia.api.console.Words
@import dev.sepia.core.access.Action
@import dev.sepia.gateway.call.Call
@import dev.sepia.gateway.call.Traces
@import dev.sepia.gateway.review.ToolReview
@import java.time.Duration
@param Frame frame
@param Traces.Trace trace
@param MemberNames names
!{Call call = trace.call();}
!{ToolReview review = trace.review();}
@template.console.page(frame = frame, section = Section.AUDIT, title = Words.visible(call.tool()), lead = "From one call back to the code that answered it.",
    trail = @`<a href="${frame.url("/audit/calls")}">Tool calls</a>`, actions = @`@template.ui.standing(call.outcome().wireName())`, content = @`
  <ol class="chain">
    <li class="card">
      <h2>The call</h2>
      <dl class="facts">
        <dt>Caller</dt><dd>${names.of(call.principalId())}</dd>
        <dt>Credential</dt><dd><code>${call.credentialId()}</code></dd>
        <dt>Time</dt>
        <dd>${Words.exact(call.startedAt())} @if(call.durationMs() != null)<small>took ${Words.duration(Duration.ofMillis(call.durationMs()))}</small>@endif</dd>
        @if(call.decision() != null)
          <dt>Decision</dt>
          <dd>@template.ui.standing(call.decision().wireName()) @if(call.rule() != null)by the rule ${call.rule()}@endif</dd>
        @endif
        @if(call.confirmedBy() != null)
          <dt>Confirmed by</dt><dd>${names.of(call.confirmedBy())}</dd>
        @endif
      </dl>
    </li>
    @if(review != null)
      <li class="card">
        <h2>The tool's definition</h2>
        <dl class="facts">
          <dt>Review</dt>
          <dd>
            @template.ui.standing(review.status().wireName())
            ${review.decidedBy() == null ? "" : "by " + names.of(review.decidedBy())}
            @if(frame.may(Action.ADMINISTER))· <a href="${frame.url("/inbox/tools/" + review.id())}">Read it</a>@endif
          </dd>
          <dt>Fingerprint</dt><dd><code>${review.fingerprint()}</code></dd>
        </dl>
        @if(review.decidedBy() != null && review.runId() == null)
          <p class="notice">No Run brought this definition.</p>
        @endif
      </li>
    @endif
    @if(call.declared() != null)
      <li class="card">
        <h2>The Interface</h2>
        <dl class="facts">
          <dt>Server</dt><dd><a href="${frame.url("/interfaces/" + call.serverId())}">${call.server()}</a> <small>revision ${call.revision()}</small></dd>
          <dt>Binding</dt><dd><code>${call.declared().binding().value()}</code></dd>
          @if(call.declared().endpoint().outputName() != null)
            <dt>Output</dt><dd><code>${call.declared().endpoint().outputName()}</code></dd>
          @endif
        </dl>
      </li>
    @endif
    @if(call.serverId() != null)
      <li class="card">
        <h2>The code</h2>
        @if(trace.deployment() == null)
          <p class="quiet">Sepia did not deploy ${call.server()}, so no commit is known.</p>
        @else
          @template.console.inbox.deployment(frame, trace.deployment())
        @endif
      </li>
    @endif
  </ol>
`)
