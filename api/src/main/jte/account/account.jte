@import dev.sepia.api.console.Seat
@import dev.sepia.core.access.Caller
@import dev.sepia.core.access.Workspace
@import dev.sepia.core.oauth.Consents.Summary
@import dev.sepia.core.storage.Page
@import java.util.List
@import org.springframework.security.web.csrf.CsrfToken
@param CsrfToken csrf
@param Caller caller
@param String name
@param String email
@param boolean hasPassword
@param List<Workspace> workspaces
@param Page<Summary> grants
@param String problem = null
@template.layout(title = name, problem = problem, content = @`
  <p class="quiet">${email} <code>${caller.principalId().value()}</code></p>

  <h2>Workspaces</h2>
  <ul>
    @for(Workspace workspace : workspaces)
      <li><a href="${Seat.home(workspace)}">${workspace.displayName()}</a>, as ${caller.roles().get(workspace.id()).wireName()}</li>
    @else
      <li>None yet. Ask an admin to add you to one.</li>
    @endfor
  </ul>

  <h2>Connected apps</h2>
  <ul>
    @for(Summary grant : grants.items())
      <li>
        ${grant.clientName()} <span class="quiet">${String.join(" ", grant.scopes())}</span>
        @template.form(csrf = csrf, action = "/account/grants/" + grant.id() + "/revoke", content = @`
          <button class="plain small">Disconnect</button>
        `)
      </li>
    @else
      <li>None.</li>
    @endfor
  </ul>
  @if(grants.nextCursor() != null)
    <p><a href="/account?cursor=${grants.nextCursor()}">More apps</a></p>
  @endif

  @if(hasPassword)
    <h2>Password</h2>
    @template.form(csrf = csrf, action = "/account/password", content = @`
      <label>Present password <input type="password" name="current" autocomplete="current-password" required></label>
      @template.account.newPassword()
      <button>Change password</button>
    `)
  @endif

  @template.form(csrf = csrf, action = "/sign-out", content = @`
    <button class="plain">Sign out</button>
  `)
`)
