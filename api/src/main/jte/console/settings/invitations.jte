@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Words
@import dev.sepia.core.account.Link
@import dev.sepia.core.storage.Page
@param Frame frame
@param Page<Link> page
@param String link = null
@template.console.settings.frame(frame = frame, current = "Invitations", lead = "An invitation is a link that works once. Sepia sends no mail.", content = @`
  @if(link != null)
    <div class="notice good" role="status">
      <p>Hand this link to ${frame.typed("email")} yourself. It is not shown again.</p>
      @template.ui.copy(link)
    </div>
  @endif
  @template.form(csrf = frame.csrf(), action = frame.url("/settings/invitations"), content = @`
    <div class="filters narrow">
      <label>Email <input name="email" type="email" required value="${link == null ? frame.typed("email") : ""}"></label>
      <label>Role <select name="role">@template.console.settings.roles(frame, frame.typed("role"))</select></label>
      <button>Invite</button>
    </div>
  `)
  @if(page.items().isEmpty())
    @template.ui.empty(title = "No open invitations", content = @`<p>One stays here until it is used, withdrawn or expired.</p>`)
  @else
    <table>
      <thead><tr><th>Invited</th><th>Role</th><th>Expires</th><th><span class="unseen">Actions</span></th></tr></thead>
      <tbody>
        @for(Link invitation : page.items())
          <tr>
            <td>${invitation.email()}</td>
            <td>${Words.label(invitation.role())}</td>
            <td data-label="Expires">@template.ui.time(invitation.expiresAt())</td>
            <td>
              <div class="actions">
                @template.ui.button(frame = frame, path = "/settings/invitations/" + invitation.id().value() + "/withdraw", label = "Withdraw", kind = "danger small")
              </div>
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
  @template.ui.pager(frame, page)
`)
