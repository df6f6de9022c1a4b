@import dev.sepia.api.account.WelcomePages.Way
@import dev.sepia.core.account.Arrivals.Welcome
@import dev.sepia.core.account.Link.Purpose
@import org.springframework.security.web.csrf.CsrfToken
@param CsrfToken csrf
@param Welcome welcome
@param Way way
@param String code
@param String name
@param String email
@param String problem = null
!{boolean invited = welcome.link().purpose() == Purpose.INVITATION;}
@template.layout(title = invited ? "Join " + welcome.name() : "Welcome", problem = problem, content = @`
  @if(invited)
    <p><strong>${welcome.email()}</strong> is invited with the role <strong>${welcome.link().role().wireName()}</strong>.</p>
  @else
    <p>This link signs you in as <strong>${welcome.name()}</strong>. It works once.</p>
  @endif
  @if(way == Way.SIGN_IN_FIRST)
    <p><a class="button" href="/sign-in">Sign in to accept</a></p>
  @elseif(way == Way.PASSWORD)
    @template.form(csrf = csrf, action = "/welcome/password", content = @`
      <input type="hidden" name="code" value="${code}">
      <label>Your name <input name="name" value="${name}" autocomplete="name" required autofocus></label>
      <label>Email address <input type="email" name="email" value="${email}" autocomplete="username" readonly="${invited}" required></label>
      @template.account.newPassword()
      <button>Set up my account</button>
    `)
  @else
    @template.form(csrf = csrf, action = way == Way.ACCEPT ? "/welcome/accept" : "/welcome/provider", content = @`
      <input type="hidden" name="code" value="${code}">
      <button autofocus>${way == Way.ACCEPT ? "Continue" : "Continue with single sign-on"}</button>
    `)
  @endif
`)
