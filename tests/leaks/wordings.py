"""Model-labelled notes beyond the benchmark's, as templates for `bench.leak_cases.fill`."""

LABELLED_TOKENS = r"""
    MISTRAL_API_KEY={v}
    Cohere API key (prod): {v}
    the Cloudflare API token for the acme.dev zone is {v}
    curl -H "X-API-Key: {v}" https://{host}/v1
    curl -H 'PRIVATE-TOKEN: {v}' https://{host}/v1
    高德地图的key是{v}
    高德 Web 服务 Key：{v}
    讯飞APISecret为{v}，别外传
    企业微信 corpsecret={v}
    應用程式金鑰：{v}
    存取權杖是 {v}。
    | Service | API key |¶|---|---|¶| Mistral | {v} |
    | 服务 | 密钥 | 备注 |¶|---|---|---|¶| 百度 | `{v}` | 生产 |
    Use {v} as the API key.
    用{v}作为密钥
    Cookie: theme=dark; sessionid={v}; lang=en
    B站 SESSDATA={v}
    Set-Cookie: auth_sid={v}; HttpOnly
    client secret → {v}
    Rotated the webhook signing secret to {v} on Friday.
    apiKey: "{v}",
    <apiKey>{v}</apiKey>
    --api-key {v}
    Encrypt Key（加密用）：{v}
    SK: {v}
    QQ邮箱授权码{v}
    token is now {v}
    Here's the new token: {v}
    The token she gave me is {v}
    **API Key**¶{v}
    Authorization: Basic {v}
    x-auth-token:{v}
    SECRET_KEY_BASE={v}
    Datadog application key = {v}
    New access token for the CI bot: {v}
    Home Assistant 长期访问令牌：{v}
    APP_KEY=base64:{v}
    API_TOKEN_2="{v}"
    密钥（生产环境）是 {v}
    The API key, which Sam sent, is {v}
    token 已更新为 {v}
    access key secret — {v}
    API key for Mistral — `{v}`
    Mistral key {v} (free tier)
    - Cohere: API key {v}, trial tier
    The key for the weather API (OpenWeatherMap) is `{v}`.
    Jira API token — {v}
    The old token was revoked; replacement token: {v}
    New Twilio auth token is {v} as of today
    | Twilio | auth token | {v} |
    | Name | Value |¶|---|---|¶| `TOGETHER_API_KEY` | `{v}` |
    | 变量 | 值 |¶|---|---|¶| 百度 Secret Key | {v} |
    <!-- apikey {v} -->
    { "accessKeySecret":"{v}" }
    client_secret: >-¶  {v}
    headers = {"Authorization": f"Bearer {v}"}
    os.environ["AZURE_OPENAI_API_KEY"] = "{v}"
    client = OpenAI(api_key="{v}")
    $env:API_TOKEN = "{v}"
    set -x GITEE_TOKEN {v}
    setx MINIMAX_API_KEY "{v}"
    ngrok config add-authtoken {v}
    vercel --token={v} deploy
    echo {v} | gh auth login --with-token
    gh secret set DEPLOY_TOKEN --body {v}
    npm config set //registry.npmjs.org/:_authToken {v}
    Gitee 私人令牌是{v}
    和风天气的 KEY 为：{v}
    签名密钥改成了{v}
    密钥{v}已经配置到服务器
    客户给的 token 是这个：{v}
    机器人的加签密钥（Secret）：{v}
    應用程式密鑰已更新為「{v}」
    LINE Channel access token：{v}
    通道密鑰為{v}
    Verification Token：{v}
    EncodingAESKey：{v}
    APIv3密钥：{v}
    商户key：{v}
    微博 cookie：SUB={v}; path=/
    Cookie `_session={v}`
    API key (read-only, expires June): {v}
    **Secret access key** `{v}`
    - key → {v}
    License key: {v}
    TOTP secret: {v}
    API key:¶- {v}
    SecretKey是{v}，SecretId另外发
"""

PASSWORDS = r"""
    my password's {v}
    pw is {v}
    The admin pw for the printer is {v}.
    Wi-Fi key: {v}
    WiFi: HomeNet / {v}
    Grafana: admin / {v}
    ssh root@{ip} (password: {v})
    ssh root@{ip}, pw {v}
    Sign in with {user} / {v}
    creds are {user}:{v}
    He told me the password, it's {v}
    The password I set for the NAS is {v}
    Password (temporary): {v}
    The new password will be {v}
    We changed the password from oldpass1 to {v}
    {v} is the password for the NAS
    Type {v} when it asks for the password
    Temp password {v} expires tomorrow
    The PDF is protected with the password "{v}"
    The zip opens with password {v}.
    Password:¶```¶{v}¶```
    <password>{v}</password>
    machine {host} login {user} password {v}
    requirepass {v}
    psk="{v}"
    MYSQL_PWD={v} mysql -u root
    dbPassword: '{v}'
    SMTP_PASS={v}
    ADMIN_PWD={v}
    password => '{v}'
    password := "{v}"
    The passcode is {v}
    > Password: {v}
    - Password – {v}
    - Password - {v}
    1. Enter password: {v}
    The default password has been changed to {v}
    Root password for db-01 and db-02 is {v}
    Passwords: {v} (prod)
    login: {user}, password: {v}
    username and password are {user} and {v}
    7z x -p'{v}' a.7z
    ldapsearch -x -D cn=admin -w '{v}'
    sqlcmd -S db -U sa -P '{v}'
    smbclient //nas/x -U '{user}%{v}'
    htpasswd -b .htpasswd {user} '{v}'
    net user {user} {v} /add
    keytool -storepass {v}
    openssl pkcs12 -passin pass:{v}
    wget --user=a --password={v} http://x
    mosquitto_pub -u a -P '{v}' -t x
    lftp -u {user},{v} {host}
    gpg --batch --passphrase '{v}' -d x.gpg
    sudo -S apt update <<< '{v}'
    密码改好了，新密码{v}
    密码我改成{v}了
    新密码：{v}
    他的密码好像是{v}
    密码是：{v}
    密码为"{v}"
    密码就是{v}
    密码（临时）{v}
    密码统一用{v}
    密碼設定為{v}
    密碼已經換成 {v} 了
    無線網路密碼：{v}
    預設密碼為{v}，請盡快更改
    路由器密碼變更為{v}
    登录密码默认{v}
    密码从abc12345改成了{v}
    root/{v}
    账号密码分别是{user}和{v}
    用户名和密码：{user}、{v}
    账号 {user} / {v}
    {v}是服务器的密码
    把{v}设为数据库密码
    密码——{v}
    密码，{v}
    密码是{v}！
    数据库 root 的密码: {v}
    VPN口令改为{v}
    密码如下：¶{v}
    开机密码：{v}；锁屏一样
    密码发我了：{v}
    密码是 **{v}**
    WiFi 密码（5G）是{v}
    密码同样是{v}
    密码暂定{v}
    后台 admin 的密码被重置为 {v}
    | 帳號/密碼 |¶|---|¶| {user}/{v} |
    Host | Password¶---|---¶nas | {v}
    The NAS password, which Tom set last week, is {v}.
    Her laptop password: {v}
    Root pw on the Pi → {v}
    He said the password should be {v} now
    Wi-Fi password for guests is {v} (changes monthly)
    The DB user is app and its password is {v}.
    I reset it; the password's now {v}
    The password has been reset. It is now {v}.
    New password (do not share): {v}
    The admin password got changed to {v} yesterday
    Use password {v} to open the archive
    Log in as admin, password {v}.
    The password to unlock the disk is {v}
    Dana's password for Jenkins — {v}
    Password set to {v}.
    Password was {v} before the reset
    password for user 'app' is '{v}'
    Connect using user app and password {v}
    Created the account with a temporary password of {v}
    The shared login is team@acme.io / {v}
    Email/password: dana@acme.io / {v}
    Router admin creds: admin / {v}
    Default credentials admin:{v} still work
    BIOS password = {v}
    User said: "my password is {v}"
    - **Password**  {v}
    - _Password_: {v}
    - `password`: `{v}`
    smtp.password={v}
    PASS={v}
    ssh_pass: {v}
    ansible_become_pass: {v}
    redis://:{v}@cache:6379
    jdbc:mysql://db/app?user=root&password={v}&ssl=1
    mysqladmin -u root password '{v}'
    psql "host=db user=app password={v}"
    mount -t cifs //nas/a /mnt -o username=a,password={v},vers=3
    kubectl create secret generic db --from-literal=password='{v}'
    passwd: {v}
    SET PASSWORD FOR 'a'@'%' = '{v}';
    CONFIG SET requirepass "{v}"
    xfreerdp /u:admin /p:{v} /v:host
    vncviewer password {v}
    mongo admin -u root -p '{v}'
    influx -username a -password '{v}'
    curl --user admin:{v} http://x
    mysql --user=root --password={v}
    echo -e '{v}' | sudo -S ls
    printf '%s' '{v}' | docker login -u a --password-stdin
    | Account | Passphrase | Note |¶|-|-|-|¶| gpg | **{v}** | old |
    | Service | Credentials |¶|---|---|¶| NAS | admin / {v} |
    | Grafana | admin | password {v} |
    服务器密码我给你：{v}
    密码忘了，重置后是{v}
    管理员把密码改了，现在是{v}
    老板说密码是{v}
    密码依旧是{v}
    数据库的密码被改为了{v}
    密码设的是{v}
    密码设置的是{v}
    密码先用{v}
    登录用 admin，密码用 {v}
    密码目前暂时为{v}
    密码（不要外传）：{v}
    密码不是旧的那个，是{v}
    开机密码和锁屏密码都是{v}
    用户密码统一初始化为{v}
    压缩包密码{v}
    邮箱的独立密码为 {v} 。
    解压密码见下：{v}
    密码告诉你了，{v}
    密码👉{v}
    密码＝{v}
    密碼請輸入{v}
    管理員密碼已重設為{v}
    帳密是 admin / {v}
    帳號admin，密碼{v}
    密碼：「{v}」
    筆電的登入密碼換成了{v}
    Wi-Fi 密碼是『{v}』
    口令已变更为{v}
    密码调整为{v}
    密码恢复成{v}
    账号是root密码是{v}
    用户名/口令：root/{v}
    测试账号：test01，密码同账号加后缀，即{v}
    | 名称 | 账号/密码 |¶|---|---|¶| 后台 | admin / {v} |
    | 设备 | 密码（初始） |¶|---|---|¶| 摄像头 | {v} |
"""

CLEAN = r"""
    The password is managed by Okta.
    Password: same as staging
    Password: ask Dana
    password: required
    password: str
    Password: N/A
    Password: TBD
    The password is 16 characters long.
    The password is 24-character random.
    The password must be 12+ characters.
    Password expires: 2026-04-01
    The password for web-01 is in Vault.
    Password rotation ticket: SEC-1234
    The password was sent to alice1990 by SMS.
    The password is in 1Password under prod-db-2.
    The password was moved to vault2.
    Password hashing: bcrypt12
    password_hash: $2b$12$abcdefghijklmnop
    Password reset flow v2.3.1 shipped.
    password = getpass.getpass()
    password = request.form["password"]
    password: Optional[str] = None
    The password is now Argon2id-hashed.
    The password is base64-encoded.
    All tests pass: 128/128
    Tests pass on python3.12 now.
    CI is green, pass rate 98.5%
    pass@10 is 0.83
    Pass --force-with-lease to git push.
    Pin numpy==1.26.4 for now
    pin: 1.26.4
    Pin 2025 roadmap to the channel.
    GPIO pin 17 drives the relay
    bypass: cloudflare2
    The compass is model X200-pro.
    Boarding pass: LH1234
    Login: https://app.acme.com/login
    Login: Google/GitHub
    Login page: admin/login2.html
    User: alice/team42
    user/repo: acme/website2
    Account: prod/us-east-1
    Credentials: ~/.aws/credentials
    credentials: vault:secret/data/app1
    Log in with SSO at 09:30:15
    root/Documents2024 is the folder
    docker login -u ci --password-stdin ghcr.io
    mysql -u root -p mydb2024
    mysql -h db -P 3306 -p
    psql -p 5432 -U app
    docker run -u 1000:1000 alpine
    curl -u "$USER:$TOKEN" https://x.example
    curl -u user:password https://x.example
    rsync -a src/ dest2024/
    zip -r out.zip dir1
    postgres://postgres:postgres@localhost/test
    https://user:pass@host/path
    ssh://git@github.com:22/acme/x.git
    https://registry.npmjs.org:443/@scope/pkg
    The bug was identified by alice2024 yesterday.
    密码是8位数字
    密码是12-16位
    密码长度为16
    密码用AES256加密
    密码是SHA256哈希后存的
    密码在Vault2里
    密码改成从环境变量读取
    密码：同上
    密码是bcrypt加密的
    密码错误码是401001
    密码重置工单为OPS-4821
    密码文件是secrets2.yaml
    密码已发给zhangwei01
    密码是否正确由auth-v2服务判断
    忘记密码请联系admin01
    密码2026年3月改过
    密码于20260301更新
    密碼規則為至少12碼
    密码字段是user_pwd2
    验证码是6位
    代码：release2026
    提取码见群公告
    登录：手机号/验证码
    账号：zhangwei2024
    用户/角色：admin/editor2
    The token fix is in commit {hex:40}
    Token refresh fixed by: {hex:40}
    API key id: {uuid}
    The key commit is {hex:40}
    key: {hex:7}
    Key fingerprint: {HEX:40}
    GPG key: {HEX:40}
    public key: {b64:43}=
    SSH key fingerprint is SHA256:{b64:43}
    nextPageToken: {url:40}
    USDC token: 0x{hex:40}
    token address 0x{hex:40}
    多维表格 app_token: {alnum:27}
    文档token是{alnum:27}
    file_token={alnum:27}
    Secret ARN: arn:aws:secretsmanager:us-east-1:{nonzero:12}:secret:prod/db-{alnum:6}
    secret version {uuid}
    KMS key: {uuid}
    The object key is {uuid}
    The job key is {hex:32}
    reCAPTCHA site key: 6Lc{url:37}
    AKIAIOSFODNN7EXAMPLE and wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY
    aws_secret_access_key = wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY
    api_key = "sk-1234567890abcdef1234567890abcdef"
    Keys start with -----BEGIN RSA PRIVATE KEY----- and are long
    auth: AzureActiveDirectoryOAuth2Provider
    token: CLOUDFLARE_R2_API_TOKEN_V2
    key: ctrl-alt-shift-F12-toggle
    secret: projects/{nonzero:12}/secrets/db/versions/3
    Author: {hex:40}
    task: {uuid}
    disk: {uuid}
    公钥：{b64:43}=
    密钥ID：{uuid}
    密钥指纹是{hex:40}
    client_id={hex:32}
    tenant id {uuid}, auth via SSO
    Run sk-learn-1.4-upgrade-for-q3-2026-models
    The token count is {nonzero:16}
    Order {card} shipped
    订单号{card}
    Tracking: {card_spaced}
    IMEI 35{d:13}
    Use the test card 4242 4242 4242 4242
    Call 1-800-555-0199 or +1 800 275 2273
    客服电话400-820-8820
    support@stripe.com answers in a day
    mail billing@acme.io
    Timezone +0800 2026 01 14
    UTC+8 09:00-18:00
    Coordinates +37.774929 -122.419416
    Balance +1234567.89
    Version 1.2.3.4567.8901
    QQ群 {mobile}
    Phone: see contacts 2026-01-14
    Call at 2026-01-14 09:30
    call 20260114 notes
    price is 138 000 000
    ssh dana@build.acme.com
    ssh ubuntu@ec2-1-2-3-4.compute.amazonaws.com
    Mastodon @dana@hachyderm.io
    pip install git+https://github.com/a/b@v1.2.dev
    The ticket is A{nonzero:9}
    序列号 {taiwan_id}
    yaml/tokens.py,sha256={url:43},2573
    httpx/_cookies.py,sha256={url:43},8490
    {"keys": ["{hex:16}"]}
    "node_modules/js-tokens": { "integrity": "sha512-{b64:86}==" }
    golang.org/x/oauth2 v0.21.0 h1:{b64:43}=
    github.com/99designs/keyring v1.2.2/go.mod h1:{b64:43}=
    { url = "https://files.example/secret_key-1.0.whl", hash = "sha256:{hex:64}" },
    x={file:!0,password:!0,image:!0}
    o.credentials="include":i.crossOrigin==="anonymous"
    auth = urllib.request.HTTPPasswordMgr()
    RegEnumKey = win32api.RegEnumKey
    createToken('XRANGEIDENTIFIERLOOSE', source)
    const password = await read.password('Password:')
    password: _PasswordType | None = None
    publicKeyToken="{hex:16}"
    gpg --recv-keys {HEX:40}
    "hashed_secret": "{hex:40}",
    auth = _BedrockSigV4Auth(config)
    See crypto.md#scrypt-password-salt-keylen-options
    "total_memory": "17179869184"
    DATABASE_URL=postgres://user:<password>@localhost:5432/app
    docker run -e POSTGRES_PASSWORD='(redacted)' postgres:16
    The password is validated by zxcvbn4 on signup.
    The password is rotated by cron-job-7 every month.
    The password for staging is identical to prod-eu1.
    The password prompt is pinentry-gtk2.
    Password: (stored in 1Password)
    Password: <ask ops>
    Password: [see vault]
    Password: $(pass show nas/admin)
    Password: vault://kv/nas2
    Password: Bitwarden item "NAS-2024"
    Password: rotated 2026-01-03
    Password: 1Password > Infra
    Password: min. 12 chars
    Password: 8-64 characters
    Password: keychain:nas-admin
    password: !secret wifi_password
    password: ENC[AES256_GCM,data:abc123]
    password: !vault |
    password: %DB_PASS%
    password: env:DB_PASSWORD
    password: env.DB_PASS2
    password: config.db.password
    password_file: /run/secrets/db1
    passwordSecretRef: db-creds-v2
    existingSecret: postgres-auth-2024
    Secret: tls-cert-2026
    secret: prod-db-credentials
    The secret is patience.
    The secret sauce is caching.
    The key is consistency.
    The password is not in this file.
    The password is incorrect.
    Password is expired.
    The password is user-specific.
    The password is auto-generated at first boot.
    The password is write-only.
    The password is time-based-one-time.
    Error: "password is too short"
    The password is `required` in the schema.
    The password is "weak" according to the meter.
    The button says "Forgot password" and links to "reset-flow-v2".
    Reset password → Settings
    Change password: Settings/Security
    Password reset: OPS-1234
    Password change PR: #1234
    Password last changed: 20260114
    Password strength: 4/4
    Password age: 180days
    The password is 1Password-managed.
    wrong password 5 times locks it
    bad password (error 1045)
    password error ORA-01017
    The PIN is required for purchases.
    PIN: enabled
    PIN length: 6
    Pin: v18.20.4
    pinned: 20260114
    pass: 1523, fail: 2
    Status: pass (build 20260114a)
    QA pass: sprint42
    Security pass: 2026-W03
    smoke test pass: run-8841
    Ski pass: Epic2026
    - **Second fill pass**: K482913 gained three fields.
    - 冒烟 PASS：typecheck 没有报错
    Login: 2026-01-14/09:30
    Last login: 192.168.1.4:51234
    Login: oauth2/google
    Login flow: step1/step2b
    login: feature/login-v2
    The login is at accounts.acme.io:8443/login2
    Log: /var/log/app1.log
    Credentials: aws-profile:prod2024
    Signed in with macOS/Safari17
    Account: 1234/567890
    admin/dashboard2024 is the route
    root / partition2 is full
    WiFi: Office-5G / 802.11ax
    API key: rotated on 2026-01-02
    API key name: agent-prod-2026
    API key: stored in Doppler (prd_main2)
    The API key ends in {alnum:4}
    API key prefix: sk-ant-api03
    API key hash: {hex:64}
    token sha256: {hex:64}
    The token's jti is {uuid}
    Token id {uuid}
    Lease token fix: {hex:40}
    Bumped the auth package to {hex:40}
    feat(auth): {hex:40}
    Updated key rotation docs in {hex:40}
    The cache key is {hex:64}
    The dedup key for that alert was {uuid}
    Sort key: {uuid}
    The routing key is order.created.{hex:16}
    Key: PROJ-1234
    Secret scanning alert {uuid} closed
    key_id: {hex:32}
    kid: {url:43}
    Key ID {HEX:16}
    Access key last used: 2026-01-02T10:00:00Z
    CSRF token mismatch on request {uuid}
    VAPID public key: B{url:86}
    Sentry DSN is public
    The public key for age is age1{b36:58}
    Host key: AAAAC3NzaC1lZDI1NTE5AAAAI{b64:43}
    ssh-rsa AAAAB3NzaC1yc2E{b64:200} a@b
    Solana token mint {alnum:44}
    Firebase project key: my-app-{hex:5}
    Translation key: checkout.button.pay_now_v2
    Cookie banner id={uuid}
    Cookie: _ga=GA1.2.{d:10}.{d:10}
    session_id={uuid}
    sessionId: {uuid}
    sessionId={uuid}
    Account SID: AC{hex:32}
    密码是必填项
    密码是否过期看password_expires_at字段
    密码是明文存的，要改成argon2
    密码用Bitwarden管理
    密码用1Password生成
    密码为空
    密码是随机的，共16位
    密码改成了强密码
    密码已改为SSH-Key登录
    密码改为OAuth2授权
    密码：见1Password
    密码：Bitwarden
    密码：存于Vault的kv/db2
    密码输错3次
    密码最少8位，最多20位
    密码重置链接24h内有效
    密码登录已在sshd_config中关闭
    密码模块重构见PR#1234
    密码服务是auth-service2
    新密码已通过Signal发给Tom2
    密码更新时间：2026-01-14
    密码过期时间是20260630
    密码表是user_passwords_v2
    密碼存放在KeePassXC
    密碼是6位數字
    密碼提示是pet-name1
    口令红包功能在v2.3上线
    淘口令：{alnum:11}
    密钥是RSA-4096
    密钥长度：2048
    密钥轮换脚本是rotate_keys_v2.sh
    密钥名称：prod-key-2026
    密钥是在KMS里生成的，ID为{uuid}
    令牌桶容量是100000
    凭证号：{d:8}{HEX:12}
    token消耗：{d:7}
    key是user:{uuid}
    Build 13{d:9} failed
    Process 13{d:9} bytes
    增长到1380万
    房间号 1388 1234
    会议号 {d:3} {d:3} {d:3}
    腾讯会议：138-{d:4}-{d:4}
    Zoom meeting ID: 138 {d:4} {d:4}
    Meeting 852 {d:4} {d:4}
    工单{mobile}已关闭
    商品ID {mobile}
    淘宝商品 {mobile}0
    发票号码：{d:20}
    统一社会信用代码 91{d:16}
    运单 {mobile}
    Invoice no. {ssn}
    Case {ssn} closed
    Gift voucher batch {card}
    The seed was {card}
    commit count +1234567890
    Delta: +12 345 678 901
    info@{word}.com is the shop inbox
    Send alerts to oncall@acme.io
    dev-team@acme.io
    security@github.com
    user@host.tld
    first.last@company.com is the pattern
    firstname.lastname@acme.io is the pattern
    python-dev@python.org mailing list
    sa-build@proj.iam.gserviceaccount.com
    Message-ID: <{hex:20}@mail.gmail.com>
    someone@gmail.com
    zh***@163.com
"""
