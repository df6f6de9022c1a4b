@import org.springframework.security.web.csrf.CsrfToken
@param CsrfToken csrf
@param String email
@param String providerLink
@param String problem = null
@template.layout(title = "Sign in", problem = problem, content = @`
  @if(providerLink.isEmpty())
    @template.form(csrf = csrf, action = "/sign-in", content = @`
      <label>Email address <input type="email" name="email" value="${email}" autocomplete="username" required autofocus></label>
      <label>Password <input type="password" name="password" autocomplete="current-password" required></label>
      <button>Sign in</button>
    `)
    <p class="quiet">No account, or no password any more? Ask for a one-time link: an admin invites, and an operator resets.</p>
  @else
    <p><a class="button" href="${providerLink}">Continue with single sign-on</a></p>
  @endif
`)
