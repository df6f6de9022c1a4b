@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Section
@import dev.sepia.core.access.Action
@import dev.sepia.gateway.connection.Connection
@param Frame frame
@param Connection connection
!{String path = "/connections/" + connection.id();}
!{var signIn = connection.signIn();}
!{boolean maySignIn = connection.oauth() != null && connection.mayBeUsedBy(frame.seat().caller());}
@template.console.page(frame = frame, section = Section.CONNECTIONS, title = connection.name(), trail = @`<a href="${frame.url("/connections")}">Connections</a>`, actions = @`
  @if(maySignIn)
    @template.form(csrf = frame.csrf(), action = connection.signInPath(), content = @`
      <button class="${signIn == null || !signIn.missingScopes().isEmpty() ? null : "plain"}">${signIn == null ? "Sign in" : "Sign in again"}</button>
    `)
  @endif
  @if(signIn != null)
    @template.ui.button(frame = frame, path = path + "/sign-out", label = "Sign out of " + connection.name())
  @endif
  @if(frame.may(Action.ADMINISTER))
    @template.ui.button(frame = frame, path = path + "/remove", label = "Remove", kind = "danger", confirm = "Remove " + connection.name() + ", with its key and everybody's tokens?")
  @endif
`, content = @`
  <div class="card">
    <dl class="facts">
      <dt>URL</dt><dd><code>${connection.url().toString()}</code></dd>
      <dt>Tools for you</dt>
      @if(maySignIn && signIn == null)
        <dd>Sign in to see them.</dd>
      @else
        <dd hx-get="${frame.url(path + "/tools")}" hx-trigger="load" aria-live="polite"><span class="quiet">Asking the server…</span></dd>
      @endif
      <dt>Their names</dt><dd><code>${connection.prefix()}__…</code></dd>
      <dt>Authentication</dt><dd>@template.console.connection.standing(connection = connection) @if(connection.headerName() != null)<code>${connection.headerName()}</code>@endif</dd>
      @if(connection.oauth() != null)
        <dt>Signs in at</dt><dd><code>${connection.oauth().provider().issuer()}</code></dd>
        <dt>Client</dt><dd><code>${connection.oauth().clientId()}</code></dd>
        <dt>Redirect URI</dt><dd><code>${connection.oauth().redirectUri().toString()}</code></dd>
      @endif
      @if(signIn != null && !signIn.scopes().isEmpty())
        <dt>You have granted</dt><dd><code>${signIn.scopes().toString()}</code></dd>
      @endif
      @if(signIn != null && !signIn.missingScopes().isEmpty())
        <dt>It also asks for</dt><dd><code>${signIn.missingScopes().toString()}</code></dd>
      @endif
      <dt>Least role</dt><dd>${connection.role().wireName()}</dd>
    </dl>
  </div>
  @if(frame.may(Action.ADMINISTER))
    <div class="columns">
      <section class="card">
        <header><h2>Server</h2></header>
        @template.form(csrf = frame.csrf(), action = frame.url(path + "/server"), content = @`
          @template.console.connection.server(frame = frame, url = connection.url().toString(), headerName = connection.headerName(), automatic = "As it is")
          <p class="quiet">With another URL, the key must be given again, and everybody signs in again.</p>
          <button class="plain">Update</button>
        `)
      </section>
      <section class="card">
        <header><h2>Access</h2></header>
        @template.form(csrf = frame.csrf(), action = frame.url(path + "/role"), content = @`
          @template.console.connection.role(chosen = connection.role().name())
          <button class="plain">Save</button>
        `)
      </section>
    </div>
  @endif
`)
