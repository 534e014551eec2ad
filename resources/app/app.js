import { find } from "./dom.js";
import { LinkList } from "./list.js";
import { signIn, signOut } from "./session.js";
import { Shortener } from "./shorten.js";

const session = await signIn();

find("#account-name").textContent = session.account.name;
find("#account-role").textContent = session.account.role;
find("#sign-out").onclick = signOut;
find("#account").hidden = false;

const list = new LinkList(session);
list.show();
if (session.account.role === "viewer") {
    find("#links-heading").focus();
} else {
    const shortener = new Shortener(session.api, () => list.reload());
    list.onChange = (link) => shortener.refresh(link);
    shortener.show();
}
