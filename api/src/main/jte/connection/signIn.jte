@import dev.sepia.api.console.Seat
@import dev.sepia.core.access.Workspace
@import dev.sepia.gateway.connection.Connection
@import org.springframework.security.web.csrf.CsrfToken
@param Connection connection
@param Workspace workspace
@param CsrfToken csrf
!{var signIn = connection.signIn();}
!{boolean complete = signIn != null && signIn.missingScopes().isEmpty();}
@template.layout(title = (complete ? "You are signed in to " : "Sign in to ") + connection.name(), content = @`
  @if(signIn == null)
    <p>Your agents will use <code>${connection.url().toString()}</code> in your name. Sepia keeps the tokens, and no agent sees them.</p>
  @elseif(complete)
    <p>Your agents can use the reviewed tools of <code>${connection.url().toString()}</code> in your name. You can close this page.</p>
  @else
    <p class="notice">The server asks for more access: <code>${signIn.missingScopes().toString()}</code></p>
  @endif
  @if(signIn != null && !signIn.scopes().isEmpty())
    <p>You have granted <code>${signIn.scopes().toString()}</code>.</p>
  @endif
  @template.form(csrf = csrf, action = connection.signInPath(), content = @`
    <button class="${complete ? "plain" : null}">${signIn == null ? "Sign in" : "Sign in again"}</button>
  `)
  <p class="quiet">Signing in takes you to <strong>${connection.oauth().provider().authorizationEndpoint().getAuthority()}</strong>.</p>
  <p><a href="${Seat.home(workspace)}/connections/${connection.id().value()}">Go to the Connection in ${workspace.displayName()}</a></p>
`)
