@import dev.sepia.api.console.Frame
@import dev.sepia.core.access.PersonalToken
@import dev.sepia.core.access.Scope
@import dev.sepia.core.storage.Page
@import java.util.List
@param Frame frame
@param Page<PersonalToken> page
@param String secret = null
@template.console.settings.frame(frame = frame, current = "Tokens", lead = "A personal token acts as you, in all your Workspaces. Give an agent one of the scope read.", content = @`
  @if(secret != null)
    <div class="notice good" role="status">
      <p>Copy the token now. It is not shown again.</p>
      @template.ui.copy(secret)
    </div>
  @endif
  @template.form(csrf = frame.csrf(), action = frame.url("/settings/tokens"), content = @`
    <div class="filters">
      <label>What it is for <input name="name" required value="${secret == null ? frame.typed("name") : ""}"></label>
      <label>Scope
        <select name="scope">
          @for(Scope scope : Scope.values())
            !{String reach = switch (scope) { case READ -> "look, and call tools"; case WRITE -> "also plan and approve"; case ADMIN -> "also members and tokens"; };}
            <option value="${scope.name()}" selected="${frame.typed("scope").equals(scope.name())}">${scope.wireName()}: ${reach}</option>
          @endfor
        </select>
      </label>
      <label>Expires
        <select name="days">
          @for(String days : List.of("7", "30", "90", "365", "0"))
            <option value="${days}" selected="${frame.typed("days", "90").equals(days)}">${days.equals("0") ? "Never" : "In " + days + " days"}</option>
          @endfor
        </select>
      </label>
      <button>Create token</button>
    </div>
  `)
  @if(page.items().isEmpty())
    @template.ui.empty(title = "You have no tokens", content = @`<p>A script or CI needs one. An MCP client can sign in instead.</p>`)
  @else
    <table>
      <thead><tr><th>Token</th><th>Scope</th><th>Created</th><th>Expires</th><th><span class="unseen">Actions</span></th></tr></thead>
      <tbody>
        @for(PersonalToken token : page.items())
          <tr>
            <td>${token.name()}<small>${token.id().value()}</small></td>
            <td data-label="Scope">${token.scope().wireName()}</td>
            <td data-label="Created">@template.ui.time(token.createdAt())</td>
            <td data-label="Expires">@if(token.expiresAt() == null)Never@else@template.ui.time(token.expiresAt())@endif</td>
            <td>
              <div class="actions">
                @if(token.revokedAt() == null)
                  @template.ui.button(frame = frame, path = "/settings/tokens/" + token.id().value() + "/revoke", label = "Revoke", kind = "danger small", confirm = "Revoke " + token.name() + "? Whatever uses it stops working.")
                @else
                  @template.ui.standing("revoked")
                @endif
              </div>
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
  @template.ui.pager(frame, page)
`)
