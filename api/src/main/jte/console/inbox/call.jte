@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Literal
@import dev.sepia.api.console.People
@import dev.sepia.api.console.Section
@import dev.sepia.gateway.confirmation.Confirmation
@import tools.jackson.databind.JsonNode
@param Frame frame
@param Confirmation call
@param JsonNode arguments
@param People.Directory people
!{String path = "/inbox/calls/" + call.id();}
!{boolean pending = call.status() == Confirmation.Status.PENDING;}
!{boolean unused = pending || call.status() == Confirmation.Status.APPROVED;}
!{var obstacle = call.obstacleToApproval(frame.seat().caller());}
@template.console.page(frame = frame, section = Section.INBOX, title = Literal.text(call.tool()),
    lead = "A call to " + call.server() + ". A confirmation covers one call, with exactly these arguments.",
    trail = @`<a href="${frame.url("/inbox")}">Inbox</a>`, actions = @`@template.ui.standing(call.status().wireName())`, content = @`
  <section class="card">
    <dl class="facts">
      <dt>Caller</dt><dd>${people.nameOf(call.principalId())} <small>${call.principalId().value()}</small></dd>
      <dt>Credential</dt><dd><code>${call.credentialId()}</code></dd>
      <dt>Asked</dt><dd>@template.ui.time(call.createdAt())</dd>
      @if(unused)
        <dt>Expires</dt><dd>@template.ui.time(call.expiresAt())</dd>
      @endif
      @if(call.decidedBy() != null)
        <dt>Decided by</dt><dd>${people.nameOf(call.decidedBy())}</dd>
      @endif
    </dl>
    <h3>Arguments</h3>
    <pre>${Literal.json(arguments)}</pre>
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
