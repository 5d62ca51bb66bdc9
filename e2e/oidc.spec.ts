import { expect, test } from "@playwright/test";
import { OAuth2Server } from "oauth2-mock-server";
import { expectSignedIn } from "./support/own-product";
import { type Product, startProduct } from "./support/product";
import { visit } from "./support/screens";

const issuer = new OAuth2Server();
let product: Product;
let claims: object;

test.beforeAll(async () => {
  await issuer.issuer.keys.generate("RS256");
  await issuer.start(0, "127.0.0.1");
  issuer.issuer.url = `http://127.0.0.1:${issuer.address().port}`;
  issuer.service.on("beforeTokenSigning", (token) => Object.assign(token.payload, claims));
  product = await startProduct({
    COUNTERSIGN_OIDC_ISSUER: issuer.issuer.url,
    COUNTERSIGN_OIDC_CLIENT_ID: "countersign",
    COUNTERSIGN_OIDC_CLIENT_SECRET: "secret",
    COUNTERSIGN_OIDC_NAME: "Test Issuer",
  });
  await product.addPerson("operator@example.com", ["operator"]);
});

test.afterAll(() => Promise.all([product.stop(), issuer.stop()]));

test("OIDC admits a verified address that has an account, and no other", async ({ page }) => {
  // At localhost the issuer is another site, as a real one would be.
  const settings = `${product.url.replace("127.0.0.1", "localhost")}/settings`;
  async function arriveAs(identity: object) {
    claims = identity;
    await visit(page, settings);
    await page.getByRole("button", { name: "Continue with Test Issuer" }).click();
  }
  for (const identity of [
    { email: "operator@example.com", email_verified: false },
    { email: "operator@example.com" },
    { email: "stranger@example.com", email_verified: true },
  ]) {
    await arriveAs(identity);
    await expect(page.getByText("did not verify an email address that has an account")).toBeVisible();
  }
  await arriveAs({ email: "operator@example.com", email_verified: true, aud: "another-client" });
  await expect(page.getByText("Signing in failed.")).toBeVisible();

  await arriveAs({ email: "Operator@example.com", email_verified: true });
  await expectSignedIn(page, "operator");
  await expect(page).toHaveURL(settings);
});
