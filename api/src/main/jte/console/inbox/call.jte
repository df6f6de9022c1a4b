@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Literal
@import dev.sepia.api.console.MemberNames
@import dev.sepia.api.console.Section
@import dev.sepia.api.console.Words
@import dev.sepia.core.storage.Identifier
@import dev.sepia.gateway.confirmation.Confirmation
@import java.util.Optional
@import tools.jackson.databind.JsonNode
@param Frame frame
@param Confirmation call
@param Optional<String> obstacle
@param JsonNode arguments
@param MemberNames names
!{String path = "/inbox/calls/" + call.id();}
!{boolean pending = call.status() == Confirmation.Status.PENDING;}
!{boolean unused = pending || call.status() == Confirmation.Status.APPROVED;}
@template.console.page(frame = frame, section = Section.INBOX, title = Words.visible(call.tool()),
    lead = "A call to " + call.server() + ". A confirmation covers one call, with exactly these arguments.",
    trail = @`<a href="${frame.url("/inbox")}">Inbox</a>`, actions = @`@template.ui.standing(call.status().wireName())`, content = @`
  <section class="card">
    <dl class="facts">
      <dt>Caller</dt><dd>${names.of(call.principalId())} <code>${call.principalId().value()}</code></dd>
      <dt>Credential</dt><dd><code>${call.credentialId()}</code></dd>
      <dt>Asked</dt><dd>@template.ui.time(call.createdAt())</dd>
      @if(unused)
        <dt>Expires</dt><dd>@template.ui.time(call.expiresAt())</dd>
      @endif
      @if(call.decidedBy() != null)
        <dt>Decided by</dt><dd>${names.of(call.decidedBy())}</dd>
      @endif
    </dl>
    <h3>Arguments</h3>
    <pre>${Literal.json(arguments)}</pre>
    @if(arguments.path("runId").stringValue("").matches("run" + Identifier.AFTER_PREFIX))
      <a href="${frame.url("/runs/" + arguments.path("runId").stringValue())}">Read the Run that it names</a>
    @endif
  </section>
  @if(pending && obstacle.isPresent())
    <p class="notice">${obstacle.get()}</p>
  @endif
  <div class="actions">
    @if(pending && obstacle.isEmpty())
      @template.ui.button(frame = frame, path = path + "/approve", label = "Confirm this call", kind = "")
    @endif
    @if(unused)
      @template.ui.button(frame = frame, path = path + "/deny", label = "Deny", kind = "danger")
    @endif
  </div>
`)
